10 CLEAR 24200: LET n=0: LET a$=""
20 LET n=n+1: DIM a$(n): LET a$="x": GO TO 20
