// What the story can ask of the world. Each is a function in tale.ts, and each mark is in marks.ts.

// These wait until they are done.
EXTERNAL walk(who, mark)
EXTERNAL train(mark)
EXTERNAL beat(seconds)
EXTERNAL card(title, subtitle)
// The player has Nell until she goes up to somebody or something. approached() then says which.
EXTERNAL roam()

// These do not wait.
EXTERNAL approached()
EXTERNAL set_off(who, mark)
EXTERNAL face(who, whom)
EXTERNAL enter(who, mark)
EXTERNAL leave(who)
EXTERNAL turn(prop, on)
EXTERNAL sky(night, rain)
EXTERNAL sound(name)
EXTERNAL music(name)
EXTERNAL begin_again()

=== function light(lamp) ===
~ walk("thrupp", lamp)
~ turn(lamp, true)
~ sound("lamp")

=== function board(who, door) ===
~ walk(who, door)
~ leave(who)

=== function depart() ===
~ sound("whistle")
~ train("east")
