=== arrival ===
~ music("ebb")
~ walk("nell", "forecourt")
Little Ebbing has no village. The sea took that. It has a platform, three lamps and one train a day.
Under Rule 41, a halt stays open while it has one regular passenger. I am sent to find that it hasn’t. I have closed nineteen.
I came on foot, along the sea wall. Audit does not use the trains. It would only encourage the figures.
~ sound("chime")
~ enter("thrupp", "office")
~ walk("thrupp", "greeting")
~ face("nell", "thrupp")
The person now arriving at Platform One is advised that she is standing in a puddle. # speaker: Miss Thrupp # portrait: thrupp
Nell Okoro, Audit. How many people use this halt? # speaker: Nell # portrait: nell
A man got off in error the year before last. We still speak of him. # speaker: Miss Thrupp # portrait: thrupp
And yet you have sold the same person a return ticket every day for eleven years. # speaker: Nell # portrait: nell
Mr Grey. A most punctual gentleman. # speaker: Miss Thrupp # portrait: thrupp
*   [“I should like to meet him.”]
    He does not care for conversation. But he is now approaching. # speaker: Miss Thrupp # portrait: thrupp
*   (accused) [“He doesn’t exist, does he?”]
    Abuse of staff will not be tolerated. Kindly stand back: he needs room to land. # speaker: Miss Thrupp # portrait: thrupp_cross
-
~ set_off("nell", "watching")
~ enter("grey", "sky")
~ walk("grey", "queue")
~ sound("croak")
That is a heron. # speaker: Nell # portrait: nell_cross
The Railway does not comment on its customers. # speaker: Miss Thrupp # portrait: thrupp_cross
~ set_off("thrupp", "post")
I had until the 6.12 to fill in one box on one form. I thought I might look round first.
-> platform
