// Forty Seconds. Lines without a speaker are Nell's thoughts. The scene and show tags set the stage.

INCLUDE commands.ink
INCLUDE arrival.ink
INCLUDE platform.ink
INCLUDE interview.ink
INCLUDE train.ink
INCLUDE endings.ink
INCLUDE terms.ink

// The save menu shows this.
VAR chapter = "The inspection"
// What Nell has done, where a visit count would not say it as well.
VAR has_pencil = true
VAR thrupp_knows = false

~ card("Forty Seconds", "A story of one platform")
-> arrival
