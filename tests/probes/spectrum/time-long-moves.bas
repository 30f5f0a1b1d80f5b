10 LET a$="x": DIM b(1500): LET c=1
20 FOR i=1 TO 5: LET a$=a$+"y": DIM b(1500): NEXT i
30 DIM c(5000)
40 DIM b(1)
50 STOP
