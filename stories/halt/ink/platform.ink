=== platform ===
~ roam()
{ approached():
- "thrupp": -> thrupp ->
- "pim": -> pim ->
- "grey": -> grey ->
- "lever": -> lever ->
- "bench": -> bench ->
}
-> platform

=== grey ===
{ grey > 1:
    ~ sound("croak")
    Mr Grey had nothing to add.
    ->->
}
He stood exactly behind the white line, a ticket in his beak. He smelled strongly of tomato sauce.
I asked to inspect it. He showed me the ticket, and then, for some time, the rest of the beak.
I looked up “passenger”. Any party who holds a ticket and boards of his own accord. Nothing about feathers.
->->

=== lever ===
The signal lever, freshly oiled. At danger it would hold a train for as long as an officer of the Railway saw fit.
{ lever == 1: It had not been pulled in years. I am, as it happens, an officer of the Railway.}
->->

=== pim ===
{
- not has_pencil:
    I’m drawing an eel. It’s easy, it’s just a line. # speaker: Pim # portrait: pim_glad
    ->->
- pim > 1:
    Shop’s shut. You had your go. # speaker: Pim # portrait: pim_cross
    ->->
}
You’re the shutter. Mum said you’d be older and have a sort of axe. # speaker: Pim # portrait: pim
I have a pencil. Do you ever take the train? # speaker: Nell # portrait: nell
Can’t. I’m nine, I go free, and free doesn’t count. I asked. I offered to be twelve. # speaker: Pim # portrait: pim_cross
Then tell me why a heron would. He can fly. # speaker: Nell # portrait: nell
I know why and nobody else does and it costs one pencil. So you can’t write it down. # speaker: Pim # portrait: pim_glad
*   [Hand over the pencil.]
    ~ has_pencil = false
    Sardines! Bram the driver hides them under seat nine. It took him a whole winter to teach him the step. # speaker: Pim # portrait: pim_glad
    Because no passenger, no stopping, see? And she thinks it’s just luck, and he’d DIE if she knew, so don’t. # speaker: Pim # portrait: pim
*   [“It is Railway property.”]
    Then he’s got a job in town. He’s a dentist. Go away, you’re worrying the eels. # speaker: Pim # portrait: pim_cross
-   ->->

=== thrupp ===
{ not confession: -> confession }
{ thrupp_knows:
    Staff are temporarily unavailable. Staff have something in their eye. # speaker: Miss Thrupp # portrait: thrupp_soft
    ->->
}
The 6.12 is on time. Customers may wait on the bench provided. # speaker: Miss Thrupp # portrait: thrupp
-> sardines

= confession
# scene: sunset over 0.6 # show: nell at left # show: thrupp at right
Four thousand and fifteen fares, Miss Thrupp. Herons have no pockets. # speaker: Nell # portrait: nell
{ arrival.accused: You will have guessed already, being so quick.} They come out of my wages. He began boarding, I cannot think why, and I saw my chance. # speaker: Miss Thrupp # portrait: thrupp
*   [“Your chance of what?”]
*   [“That is fraud.”]
    It is the only fraud in the Railway’s history by which the Railway has made money. # speaker: Miss Thrupp # portrait: thrupp_cross
-   The train stops for forty seconds. The cab draws up by the second lamp. The driver and I are having a conversation. # speaker: Miss Thrupp # portrait: thrupp_soft
For <i>eleven years</i>? # speaker: Nell # portrait: nell_cross
It comes to forty-four hours. One does not rush a man one has known for less than two days. # speaker: Miss Thrupp # portrait: thrupp
The first year was weather. In the fourth he told me about his mother, and I was able to say how sorry I was by the Friday. # speaker: Miss Thrupp # portrait: thrupp
In the seventh we quarrelled, about gooseberries. It lasted from May to August.<pause> Nearly an hour and a half. # speaker: Miss Thrupp # portrait: thrupp_cross
You could see him on his day off. # speaker: Nell # portrait: nell
He has never taken one. I put it down to a love of engines. # speaker: Miss Thrupp # portrait: thrupp
On Monday he began a sentence. So far I have “<speed=0.4>Edith, I have been meaning</speed>”. I expect he is only being civil. He has to stop, after all. # speaker: Miss Thrupp # portrait: thrupp_soft
# scene: none over 0.6
~ sky(0.35, 0)
-> sardines

= sardines
{ has_pencil: ->-> }
+   [Tell her about the sardines.]
    ~ thrupp_knows = true
    He doesn’t have to stop. He trained the heron, Miss Thrupp. It took him a winter. # speaker: Nell # portrait: nell_glad
    ~ beat(1)
    He told me the smell was the brakes. # speaker: Miss Thrupp # portrait: thrupp_soft
+   [Keep Pim’s secret.]
    It was not, strictly, a matter for Audit.
-   ->->

=== bench ===
{ not thrupp.confession:
    I could wait here for the train. But somebody was paying that bird’s fare, and Miss Thrupp knew who.
    ->->
}
A bench, with a plate: “In memory of Little Ebbing, which loved this view and is now in it.”
+   [Wait for the 6.12.] -> interview
+   [Look round a little longer.] ->->
