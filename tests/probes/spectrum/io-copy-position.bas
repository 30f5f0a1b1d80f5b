10 PRINT "a": COPY : PRINT AT 3,3;"b": LPRINT "c";TAB 10;1/3
20 PRINT "d": COPY : PRINT "out of screen"
