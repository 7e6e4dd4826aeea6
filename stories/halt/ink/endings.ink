=== regular_passenger ===
~ chapter = "The verdict"
~ sound("stamp")
{ grey:
    One party, with ticket, boarding of his own accord. I find nothing irregular. # speaker: Nell # portrait: nell_glad
- else:
    I saw a tall gentleman in a grey coat. The light was poor. # speaker: Nell # portrait: nell_glad
}
The Railway thanks you for your understanding. Same time tomorrow, Mr Bram? # speaker: Miss Thrupp # portrait: thrupp_glad
Ask, # speaker: Bram # portrait: bram_glad
~ depart()
~ sky(0.8, 0)
Two words in one evening. He will make himself ill. # speaker: Miss Thrupp # portrait: thrupp_soft
Out on the marsh the windows went along, and a small yellow hat turned to follow them all the way.
I had saved them their forty seconds. It was years before I wondered whether they might have had more.
{ the_train.admitted: I do go back, now. He has reached “whether”.}
A heron can live to thirty-five. I looked it up. I look it up quite often.
-> the_end("A Regular Passenger", 1)

=== closure ===
~ chapter = "The verdict"
~ sound("stamp")
~ music("")
A heron is not a passenger. After tonight, no train stops here. I’m sorry. # speaker: Nell # portrait: nell
Ah. # speaker: Bram # portrait: bram_shy
{ thrupp_knows: -> single_fare | -> twenty }

= twenty
Quite right. We apologise for any inconvenience. You will be glad to save the time, Mr Bram. # speaker: Miss Thrupp # portrait: thrupp
She waited. He opened his mouth. It was forty seconds, and he had never once been late.
~ depart()
~ turn("east_lamp", false)
~ walk("thrupp", "middle_lamp")
~ turn("middle_lamp", false)
~ sky(1, 1)
~ set_off("thrupp", "office")
That made twenty. The report was commended for its clarity.
Miss Thrupp still winds the clock. Mr Grey stood behind the white line until March, and then he went back to being a bird.
I hear the 6.12 loses forty seconds every night, crossing the marsh. The fitters have had the brakes out twice. All they found was sardines.
-> the_end("Twenty", 2)

= single_fare
Mr Bram. I am told that it was not the brakes. # speaker: Miss Thrupp # portrait: thrupp_cross
...No. # speaker: Bram # portrait: bram_shy
A whole winter. You ridiculous man. Miss Okoro, hold my keys. # speaker: Miss Thrupp # portrait: thrupp_glad
~ music("flood")
~ sky(0.8, 0)
~ board("thrupp", "cab_door")
~ sound("chime")
This is the last train from Little Ebbing. It is fifty minutes to the terminus, and the driver will be finishing his sentence. # speaker: Miss Thrupp # portrait: thrupp_glad
~ depart()
~ walk("pim", "cab_door")
You TOLD. ...Was that a single she got, or a return? # speaker: Pim # portrait: pim_cross
She hadn’t a ticket at all. I have never reported it.
That made twenty, and it is the only one that sends me a card at Christmas. She writes it. He adds a word.
-> the_end("One Way", 3)

=== held_at_a_signal ===
~ chapter = "The signal"
~ music("")
~ walk("nell", "lever")
~ turn("lever", true)
~ sound("clank")
~ face("nell", "thrupp")
This train is held for inspection! I am extremely thorough. It may take all night. # speaker: Nell # portrait: nell_cross
~ walk("nell", "witness")
~ face("nell", "thrupp")
Forty-one. Forty-two. Nobody had ever been this far.
~ turn("train", false)
~ enter("bram", "cab_door")
~ walk("bram", "proposal")
~ face("bram", "thrupp")
# scene: nightfall over 1 # show: thrupp at 0.35 # show: bram shy at 0.65
You have legs. # speaker: Miss Thrupp # portrait: thrupp_soft
~ music("flood")
~ sky(0.8, 0)
<speed=1.6>To ask if you’d have your tea with me, Edith, and all the teas after, only I wrote it out eleven years ago and it’s a good forty-five seconds,</speed><pause> so I never liked to start. # speaker: Bram # portrait: bram_glad
{ thrupp_knows:
    Yes. On condition that it is not sardines. # speaker: Miss Thrupp # portrait: thrupp_glad
- else:
    We are pleased to announce...<pause> Oh, bother. <wave>Yes.</wave> # speaker: Miss Thrupp # portrait: thrupp_glad
}
~ sound("croak")
The 6.12 arrived nine hours late, and I was dismissed. Mr Grey applied for a refund. # scene: none over 1
I have a cottage on the sea wall now, and I take the train every day. Somebody has to. It’s Rule 41.
-> the_end("Held at a Signal", 4)

=== the_end(title, number) ===
~ temp subtitle = "Ending {number} of 4"
~ card(title, subtitle)
~ begin_again()
-> END
