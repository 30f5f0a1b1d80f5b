10 A$="HELLO"
20 PRINT USING "%  %!";A$+"X";CHR$(65):B$=A$+"1"
30 PRINT USING "##"+" % %";5;STR$(77):C$=A$+"2"
40 PRINT USING "!";A$:D$=A$+"3"
