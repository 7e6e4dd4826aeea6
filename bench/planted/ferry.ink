EXTERNAL ring()
VAR has_bell = false
VAR paid = false
-> quay
=== quay ===
The ferry lies at the far bank.
+ [Go to the chapel.] -> chapel
+ {not paid} [Buy a ticket.]
    ~ paid = true
    The clerk stamps it twice.
    -> quay
+ {paid} [Call the ferry.] -> call
+ [Walk home.]
    It was not much of a journey.
    -> END
=== chapel ===
The chapel is cold.
+ {not has_bell} [Climb the tower.]
    The stairs go round.
    + + [Take the bell.]
        ~ has_bell = true
        It is heavier than it looks.
    + + [Leave it.]
    - - -> chapel
+ [Go back.] -> quay
=== call ===
You pull the rope.
~ ring()
The ferryman takes you over.
-> END
