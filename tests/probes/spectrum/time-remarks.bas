10 FOR i=1 TO 700
20 REM
30 REM text
40 REM         indented
50 LET r=RND: NEXT i
