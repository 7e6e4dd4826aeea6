=== interview ===
~ chapter = "The interview"
~ walk("nell", "chair")
~ face("nell", "grey")
~ face("grey", "nell")
There was one formality left. Rule 41(b): the passenger shall be interviewed, through an interpreter if need be.
~ set_off("thrupp", "watching")
~ walk("pim", "interpreter")
# scene: sunset over 0.6 # show: nell at left # show: heron # show: pim at right
I speak heron. I’ve got the accent and everything. # speaker: Pim # portrait: pim_glad
{ has_pencil:
    He says he’s only doing this under protest, because of how you are about pencils. # speaker: Pim # portrait: pim_cross
}
- (question)
{ question > 2: -> last_question }
*   [“Purpose of journey?”]
    ~ sound("croak")
    { has_pencil:
        Teeth. I told you. # speaker: Pim # portrait: pim_cross
    - else:
        He says business. He says it’s <i>definitely</i> not lunch. # speaker: Pim # portrait: pim
    }
*   [“Are you satisfied with the service?”]
    ~ sound("croak")
    He says the seats are the wrong way round for his knees. # speaker: Pim # portrait: pim
    The complaint has been passed to the relevant department. Twice. # speaker: Miss Thrupp # portrait: thrupp
*   [“Could you travel by other means?”]
    Mr Grey opened six feet of wing, inspected it, and folded it away.
    He says no. # speaker: Pim # portrait: pim_glad
-   -> question

= last_question
Last question. Would closure cause you hardship? # speaker: Nell # portrait: nell
~ beat(1.5)
The heron said nothing at all. Pim looked at his boots.
He says there’s nothing else here that comes. The tide does, but it’s not the same, it doesn’t come on purpose. # speaker: Pim # portrait: pim
He says when it’s dark you can see the windows from his bedroom, going along. And then he can get to sleep. # speaker: Pim # portrait: pim
The <i>heron’s</i> bedroom. # speaker: Nell # portrait: nell
Yes. # speaker: Pim # portrait: pim_cross
The form allowed half an inch for this. # scene: none over 1
-> the_train
