10 OPEN #5,"s": PRINT #5;"five": LIST #5,40: OPEN #2,"k": PRINT "lower"
20 CLOSE #2: PRINT "upper";#1;AT 3,2;"grown";#2;" again"
30 POKE 23739,111: PRINT "silent": POKE 23739,244: PRINT "heard"
40 CLOSE #5: PRINT #5;"closed"
