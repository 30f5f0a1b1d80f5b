10 poke 781,25:poke 782,0:poke 783,0:sys 65520:a=peek(209)+256*peek(210)
20 poke 781,25:poke 782,30:poke 783,0:sys 65520:print "below";
30 print chr$(19);a
