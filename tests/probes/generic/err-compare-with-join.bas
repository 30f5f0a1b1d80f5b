10 A$="AB":B$="A":C$="B":D$(1)="B"
20 PRINT A$=(B$+C$);B$+C$=A$;A$=B$+D$(1)
30 PRINT A$=B$+C$
