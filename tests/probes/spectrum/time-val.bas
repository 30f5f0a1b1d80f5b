1 LET d$="xy": DIM p$(3,9): DIM x(3): LET y=1: DEF FN f(x)=x
10 FOR i=1 TO 40
20 LET a$=VAL$ "p$(y,y \{204})+p$(y, \{204}y)+d$(y)+(d$)(y \{204}2)"
30 LET z=VAL "y<y \{198}y>y \{197}y\{201}y \{197}y\{199}y"
40 LET z=VAL "\{171}(y,y)+\{169}(y,y)"
50 LET z=VAL "-x(y) * .5 + \{168}f(y) - \{189}\{167}"
55 LET z=VAL "1   + 2.5  "
60 FOR j=0 TO RND*4: NEXT j
70 NEXT i
80 PRINT a$;z
