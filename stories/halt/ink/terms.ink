// Words that the cards, the labels and the menu show. Nothing comes here: the knot only lists them for translators.
=== terms ===
Forty Seconds # term
A story of one platform # term
Press Enter or tap # term
Tap the platform to walk, or a person to talk. # term
The inspection # term
The interview # term
The 6.12 # term
The verdict # term
The signal # term
A Regular Passenger # term
Twenty # term
One Way # term
Held at a Signal # term
Ending 1 of 4 # term
Ending 2 of 4 # term
Ending 3 of 4 # term
Ending 4 of 4 # term
Bench # term
Signal lever # term
Mr Grey # term
Menu # term
Music # term
Effects # term
Close # term
Cancel # term
Saved games # term
Save # term
Load # term
Slot \{name\} # term
Save in slot \{name\} # term
Load slot \{name\} # term
Empty # term
Damaged # term
Saved in slot \{name\}. # term
Nothing was saved. # term
That save could not be loaded. # term
The saves cannot be read. # term
Overwrite slot \{name\}? # term
Overwrite # term
Settings # term
Text speed # term
Instant # term
Language # term
This lasts only until the page is closed. # term
-> END
