=== the_train ===
~ chapter = "The 6.12"
~ sky(0.8, 1)
~ set_off("pim", "eels")
~ light("west_lamp")
The rain came in off the sea. Miss Thrupp lit the lamps as though a crowd were expected.
~ face("nell", "thrupp")
Your nineteen, Miss Okoro. What became of the people who were waiting at them? # speaker: Miss Thrupp # portrait: thrupp
*   [“There weren’t any. That was the point.”]
    There is always somebody. They are not always waiting for a train. # speaker: Miss Thrupp # portrait: thrupp_soft
*   (admitted) [“I never go back to look.”]
    No. Well, you could hardly get there. # speaker: Miss Thrupp # portrait: thrupp_soft
-   At the seventh there had been a man who came on Sundays to weed. I had put him down as vegetation, miscellaneous.
~ set_off("nell", "witness")
~ light("middle_lamp")
~ turn("east_lamp", true)
~ sound("chime")
The train now approaching is the 6.12. Staff are asked whether their hat is straight. # speaker: Miss Thrupp # portrait: thrupp_soft
It’s straight. # speaker: Nell # portrait: nell_glad
~ face("nell", "thrupp")
~ sound("whistle")
~ train("halt")
~ walk("thrupp", "cab")
~ board("grey", "carriage")
Mr Grey boarded of his own accord. I started counting.
Evening. # speaker: Bram # portrait: bram
Driver, I have one or two questions about your passenger. # speaker: Nell # portrait: nell
Not in our forty seconds, Miss Okoro. You may put them in writing. # speaker: Miss Thrupp # portrait: thrupp_cross
Good evening, Mr Bram. You had got as far as “meaning”. # speaker: Miss Thrupp # portrait: thrupp_soft
Aye. # speaker: Bram # portrait: bram
~ beat(1.5)
To. # speaker: Bram # portrait: bram_shy
Twenty seconds. The rain ran off the roof of the cab and down her sleeve, and she did not move her arm.
Thirty. At this rate he would reach the question by spring. Or never, if I did my job.
{ has_pencil: I took out my pencil.| I had no pencil, but I had two rubber stamps.} One box: open, or closed.
*   {grey} [Open. The heron is a passenger.] -> regular_passenger
*   {not grey} [Open. Never mind the rule.] -> regular_passenger
*   [Closed. This is the last train.] -> closure
*   {lever} [Run for the signal lever.] -> held_at_a_signal
