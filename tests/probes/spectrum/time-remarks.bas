10 FOR i=1 TO 200
20 REM
30 REM text
40 REM         indented
50 NEXT i
