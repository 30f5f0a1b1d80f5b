"""Made-up BASIC and prose. It has the look of a listing, but enough noise that the reader cannot lean on it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase, digits

from alphabet import CHARACTERS, GRAPHIC

DICTIONARY = Path("/usr/share/dict/american-english-small")
WORDS = [word for word in DICTIONARY.read_text().split() if word.isascii() and len(word) < 9]
SHORT_WORDS = "a an and are at by do for go if in is it no not of on or so the to up was you your yes".split()

FUNCTIONS = """ABS ASC ATN CHR$ CODE COS EXP FN FRE INT INT INT JOYSTK LEFT$ LEN LOG MID$ PEEK PEEK POINT RIGHT$ RND RND
    SGN SIN SPC SQR STR$ STRING$ TAB TAN USR VAL VARPTR""".split()
COMMANDS = """BEEP BORDER CIRCLE CLEAR CLOSE CLS COLOR DIM DRAW GET INK INPUT INPUT LINE NEXT NEXT OPEN PAPER PAUSE PCLS
    PLAY PLOT PMODE POKE POKE POKE PSET PUT RANDOMIZE READ RESET SCREEN SET SOUND SYS UNPLOT WAIT WHILE""".split()
LONE_WORDS = "CLR CLS END FAST HOME NEXT PRINT RESTORE RETURN RETURN RUN SCROLL SLOW STOP WEND".split()
ESCAPES = "CLR CLS DN DOWN UP HOME RVS OFF LEFT RIGHT SPACES WHT BLK".split()


class Writer:
    """Writes lines in one author's habits."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.gap = random.choice(["", " ", " "])
        self.has_small_names = random.random() < 0.12
        self.has_small_keywords = self.has_small_names and random.random() < 0.3
        self.has_small_strings = self.has_small_names or random.random() < 0.25
        self.graphics = random.choice([0, 0, 0.1, 0.5])

    def line(self) -> str:
        if self.random.random() < 0.06:
            return self.noise(50)
        number = self.random.randint(1, self.random.choice([20, 99, 300, 999, 3000]))
        number = number * 10 + self.random.choice([0, 0, 0, 0, 5, self.random.randint(1, 9)])
        count = self.random.choice([1, 1, 1, 2, 3, 4])
        body = self.random.choice([":", ":", ":", ": ", " : "]).join(self.statement() for _ in range(count))
        return f"{number} {body.lower() if self.has_small_keywords else body}"

    def statement(self) -> str:
        random, gap = self.random, self.gap
        kind = random.choices(range(11), [18, 16, 14, 7, 9, 14, 5, 6, 4, 2, 1])[0]
        match kind:
            case 0:
                return f"{random.choice(['', '', 'LET' + gap])}{self.variable()}={self.expression(2)}"
            case 1:
                items = [random.choice([self.string, self.string, self.term])() for _ in range(random.randint(1, 3))]
                start = random.choice(["", "", "", "", f"@{self.number()},", f"AT {self.list(2)};", "#4,"])
                return f"PRINT{gap}{start}{random.choice(';;;,').join(items)}{random.choice(['', ';'])}"
            case 2:
                then = random.choice([self.target, self.statement])()
                otherwise = f"{gap}ELSE{gap}{self.target()}" if random.random() < 0.1 else ""
                return f"IF{gap}{self.condition()}{gap}THEN{gap}{then}{otherwise}"
            case 3:
                step = f"{gap}STEP{gap}{self.expression(0)}" if random.random() < 0.2 else ""
                return f"FOR{gap}{self.name()}={self.expression(0)}{gap}TO{gap}{self.expression(1)}{step}"
            case 4:
                return f"{random.choice(['GOTO', 'GOSUB', 'GOTO', 'GOSUB', 'GO TO', 'GO SUB'])}{gap}{self.target()}"
            case 5:
                return f"{random.choice(COMMANDS)}{gap}{self.list(random.randint(1, 3))}"
            case 6:
                return random.choice(LONE_WORDS)
            case 7:
                item = random.choice([self.number, self.number, self.number, self.word, self.hexadecimal])
                return f"DATA{gap}{','.join(item() for _ in range(random.randint(2, 9)))}"
            case 8:
                stars = random.choice("**-=") * random.choice([0, 0, 1, 2, 3, 8])
                return f"{random.choice(['REM', 'REM ', 'REM ', chr(39)])}{stars}{self.sentence()}{stars}"
            case 9:
                return f"ON{gap}{self.name()}{gap}GOTO{gap}{','.join(self.target() for _ in range(3))}"
            case _:
                return f"DEF{gap}FN{self.name()}({self.name()})={self.expression(2)}"

    def condition(self) -> str:
        sign = self.random.choice(["=", "=", "<", ">", "<>", "<=", ">="])
        word = self.random.choice(["", "", "", "", "AND", "OR", "AND NOT"])
        rest = f"{self.gap}{word}{self.gap}{self.condition()}" if word else ""
        return f"{self.variable()}{sign}{self.expression(1)}{rest}"

    def list(self, count: int) -> str:
        return ",".join(self.expression(1) for _ in range(count))

    def expression(self, depth: int) -> str:
        if depth == 0 or self.random.random() < 0.45:
            return self.term()
        inner = self.expression(depth - 1) + self.random.choice("+++---****//^") + self.expression(depth - 1)
        return f"({inner})" if self.random.random() < 0.3 else inner

    def term(self) -> str:
        kind = self.random.choices(range(5), [40, 40, 13, 5, 2])[0]
        if kind == 2:
            return f"{self.random.choice(FUNCTIONS)}({self.expression(1)})"
        if kind == 4:
            return self.random.choice(["INKEY$", "RND", "TI", "PI", "π", "&H" + self.hexadecimal(), "-1"])
        return {0: self.number, 1: self.variable, 3: self.string}[kind]()

    def variable(self) -> str:
        makers: Sequence[Callable[[], str]] = [self.name, self.name, self.number, lambda: self.list(2)]
        subscript = f"({self.random.choice(makers)()})"
        return (
            self.name()
            + self.random.choice(["", "", "", "", "", "", "", "", "$", "$", "$", "%"])
            + subscript * self.chance(0.2)
        )

    def name(self) -> str:
        first = self.random.choice(ascii_uppercase + "AIIJXY")
        name = first + self.random.choice(["", "", "", self.random.choice(ascii_uppercase), self.random.choice(digits)])
        name = self.word().upper() if self.chance(0.03) else name
        return name.lower() if self.has_small_names else name

    def number(self) -> str:
        whole = str(self.random.randint(0, self.random.choice([1, 9, 9, 30, 99, 255, 255, 2000, 65535])))
        if self.chance(0.08):
            return self.random.choice(["", "", whole]) + f".{self.random.randint(1, self.random.choice([9, 999]))}"
        return whole + self.random.choices(["", "0", "00", f"E{self.random.randint(1, 9)}"], [90, 6, 3, 1])[0]

    def hexadecimal(self) -> str:
        return f"{self.random.randint(0, self.random.choice([255, 65535])):02X}"

    def target(self) -> str:
        return str(self.random.randint(1, self.random.choice([99, 999])) * self.random.choice([10, 10, 10, 5]))

    def string(self) -> str:
        random = self.random
        parts = [self.sentence()]
        if self.chance(0.3):
            parts = [random.choice(["", " ", self.noise(1), self.noise(6), random.choice("-*=._#") * 7, "Y", "N"])]
        if self.chance(0.1):
            parts.append(" " * random.randint(1, 6))
        if self.chance(0.08):
            parts.append(random.choice(["[%s]", "{%s}"]) % random.choice(ESCAPES))
        parts += [GRAPHIC * random.randint(1, 4) for _ in range(2) if self.chance(self.graphics)]
        random.shuffle(parts)
        return f'"{"".join(parts)}"'

    def word(self) -> str:
        word = self.random.choice(SHORT_WORDS if self.chance(0.35) else WORDS)
        return self.random.choice([word, word, word.capitalize()]) if self.has_small_strings else word.upper()

    def sentence(self) -> str:
        words = [self.number() if self.chance(0.06) else self.word() for _ in range(self.random.randint(1, 5))]
        forms = ["%s", "%s.", "%s,", "%s!", "%s?", "%s:", "(%s)", "'%s'", "%s -", "£%s", "%s/"]
        return " ".join(self.random.choices(forms, [70, 5, 4, 3, 4, 2, 2, 2, 2, 1, 1])[0] % word for word in words)

    def prose(self) -> str:
        words = (self.random.choice(SHORT_WORDS if self.chance(0.4) else WORDS) for _ in range(12))
        return " ".join(word + self.random.choice(",.") * self.chance(0.1) for word in words).capitalize()

    def noise(self, length: int) -> str:
        return "".join(self.random.choices(CHARACTERS[:-1] if self.chance(0.4) else CHARACTERS[:64], k=length))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability
