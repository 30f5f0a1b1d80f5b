10 CLEAR 24200: LET n=0: LET a$=""
20 LET a$=a$+"a": GO TO 20
