//! The kinds of work that the ROMs' arithmetic is made of. The logic counts them and the cost tables price them.

/// A piece of work with a price of its own. A kind that a ROM does not do costs nothing there.
///
/// Graded kinds are reached by counting on from the first of them, so their order matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "a graded kind that is free on every machine is never named")]
pub(super) enum Work {
    // Moving numbers.
    /// Loading the accumulator.
    Load,
    /// Storing it, apart from rounding.
    Store,

    // Shifting right, for a sum or for an integer.
    /// Eight places at once.
    ShiftByte,
    /// One place.
    ShiftBit,
    /// Finding that no single places remain.
    ShiftBytesOnly,

    // Negating a fraction, graded by the bytes that the carry runs through.
    /// No carry out of the rounding byte.
    Complement,
    /// A carry through one byte.
    ComplementCarry1,
    /// Through two.
    ComplementCarry2,
    /// Through three.
    ComplementCarry3,
    /// Through four.
    ComplementCarry4,

    // Normalising.
    /// Finishing a fraction that needed no shift.
    Normal,
    /// Finishing one that did.
    Normalise,
    /// Eight places at once.
    NormaliseByte,
    /// One place.
    NormaliseBit,
    /// Shifting a fraction that turns out to be zero.
    NormaliseZero,
    /// Finding that the exponent has gone below zero.
    Underflow,
    /// Finding that it has come to zero.
    UnderflowJust,

    // Rounding; adding one is graded by the bytes of the 32-bit mantissa that the carry runs through.
    /// Testing a deferred rounding byte.
    Round,
    /// Finding that there is nothing to round.
    RoundZero,
    /// Adding one.
    RoundUp,
    /// With a carry through one byte.
    RoundUpCarry1,
    /// Through two.
    RoundUpCarry2,
    /// Through three or four.
    RoundUpCarry3,
    /// Taking the carry into the exponent.
    RoundUpToPowerOfTwo,

    // Addition.
    /// Changing the sign of the right operand.
    Subtract,
    /// Unpacking the left operand from memory.
    AddStored,
    /// The right operand is zero.
    AddZero,
    /// The left operand is zero.
    AddToZero,
    /// The exponents are equal.
    AddLevel,
    /// The left exponent is greater.
    AddToLeft,
    /// The right exponent is greater.
    AddToRight,
    /// The smaller operand is ignored.
    AddNegligible,
    /// Starting a shift by single places.
    AlignNear,
    /// Starting a shift by bytes.
    AlignFar,
    /// Adding the fractions.
    Sum,
    /// Adding them and halving the result.
    SumWithCarry,
    /// Subtracting the fractions.
    Difference,
    /// More, when the left one is the larger.
    DifferenceFromLeft,

    // The sum of two exponents.
    /// The result is below a half.
    ExponentsLow,
    /// It is not.
    ExponentsHigh,
    /// The left operand is zero.
    ExponentsOfZero,
    /// The sum is below zero.
    ExponentsUnderflow,
    /// It is zero.
    ExponentsJustUnderflow,

    // Multiplication.
    /// Starting.
    Multiply,
    /// The right operand is zero.
    MultiplyByZero,
    /// The loop, for a multiplier with no bit set.
    MultiplyMantissas,
    /// More, for each of its lower bytes that is not zero.
    MultiplyByte,
    /// More, for each set bit.
    MultiplySetBit,
    /// More, for each zero byte that shifts too far.
    MultiplyOvershoot,
    /// Multiplying by ten, apart from the addition.
    TenTimes,
    /// Finding that there is no need.
    TenTimesZero,

    // Division; the bytes that a trial finds equal are graded.
    /// Starting.
    Divide,
    /// The loop, with the least work for each bit.
    DivideMantissas,
    /// One more round, when the quotient's first bit is 0.
    DivideLeadingZero,
    /// More, for each subtraction.
    DivideSetBit,
    /// More, for a bit whose remainder is shorter than the divisor.
    DivideShortRemainder,
    /// More, for a bit whose remainder is as long as the divisor.
    DivideTrial,
    /// A trial that ends at the first byte.
    DivideMatchNone,
    /// More, when one byte is equal.
    DivideMatch1,
    /// Two are.
    DivideMatch2,
    /// Three are.
    DivideMatch3,
    /// All are.
    DivideMatch4,
    /// Dividing by ten, apart from the division.
    Tenth,

    // Signs; the first three are graded.
    /// Finding that the sign is -1.
    SignNegative,
    /// That it is 0.
    SignZero,
    /// That it is 1.
    SignPositive,
    /// SGN, apart from finding the sign and converting it.
    Sgn,
    /// Changing the sign.
    Negate,
    /// The same for zero.
    NegateZero,
    /// ABS.
    Abs,
    /// ABS of a negative number.
    AbsNegative,

    // Comparison; the byte that differs is graded.
    /// Packing a left operand, and the call.
    CompareOperand,
    /// The other number is zero.
    CompareWithZero,
    /// The accumulator is zero.
    CompareZero,
    /// The signs differ.
    CompareSigns,
    /// They do not.
    Compare,
    /// The exponents differ.
    CompareExponents,
    /// The first bytes of the mantissas differ.
    CompareByte1,
    /// The second.
    CompareByte2,
    /// The third.
    CompareByte3,
    /// The fourth.
    CompareByte4,
    /// None does.
    CompareEqual,
    /// More, when the accumulator has the smaller magnitude.
    CompareSmaller,
    /// More, when it has the greater value.
    CompareGreater,

    // Rounding down; negating is graded by the fraction's low zero bytes.
    /// The number is zero.
    FloorZero,
    /// Starting a shift by single places.
    FloorNear,
    /// Starting a shift by bytes.
    FloorFar,
    /// Negating a negative number first.
    FloorNegative,
    /// With one zero byte.
    FloorNegative1,
    /// With two.
    FloorNegative2,
    /// With three.
    FloorNegative3,
    /// With four.
    FloorNegative4,
    /// More, for each minus sign that is shifted in.
    FloorSignBit,
    /// More, for each low zero byte of a negative result.
    FloorCarry,

    // Integers.
    /// INT, apart from rounding down and normalising.
    Int,
    /// INT of a number that is too large to have a fractional part.
    IntOfWhole,
    /// FIX, apart from the sign and INT.
    Fix,
    /// The same for a negative number.
    FixNegative,
    /// Checking that a number fits in 16 bits with a sign.
    ToInteger,
    /// The same for -32768.
    ToLowestInteger,
    /// Checking that it fits without a sign.
    ToAddress,
    /// Putting a byte with a sign in the accumulator.
    FromSignedByte,
    /// A byte without one.
    FromByte,
    /// 16 bits with a sign.
    FromInteger,
    /// 16 bits without one.
    FromUnsigned,

    // Functions, apart from the arithmetic that they call: calls, and fetching constants.
    /// LOG.
    Log,
    /// EXP.
    Exp,
    /// More, when the nudge carries into the mantissa.
    ExpNudgeCarry,
    /// EXP of a number far below zero.
    ExpOutOfRange,
    /// Returning a result that has not underflowed.
    ExpScale,
    /// A power.
    Power,
    /// The power 0.
    PowerZero,
    /// More, for a negative power.
    PowerNegative,
    /// A power of zero.
    PowerOfZero,
    /// More, for a negative base.
    PowerOfNegative,
    /// Returning the result.
    PowerEnd,
    /// Going on to negate it, for an odd power of a negative base.
    PowerEndNegating,
    /// SQR.
    Sqr,
    /// SIN.
    Sin,
    /// More, from a quarter turn to three quarters.
    SinMiddleHalf,
    /// More, beyond that.
    SinLastQuarter,
    /// More, for negating the reduced angle.
    SinReflect,
    /// COS.
    Cos,
    /// TAN.
    Tan,
    /// ATN.
    Atn,
    /// More, for a negative argument.
    AtnNegative,
    /// More, for a magnitude of one or above.
    AtnSteep,

    // RND, graded by the sign of its argument.
    /// A new seed.
    RndNegative,
    /// An argument of zero.
    RndZero,
    /// The usual call.
    RndPositive,
    /// More, when the bytes are nudged.
    RndNudge,

    // Reading a number; the three ways to scale it are graded.
    /// Fetching a digit, or a character that comes before the digits.
    Fetch,
    /// Fetching any other.
    FetchAboveDigits,
    /// The same, after a space.
    FetchAboveDigitsAfterSpace,
    /// Passing a space.
    FetchSpace,
    /// Starting at a digit.
    ParseFromDigit,
    /// At a minus.
    ParseFromMinus,
    /// At a plus.
    ParseFromPlus,
    /// At anything else.
    ParseFromOther,
    /// A digit before the point, apart from the arithmetic.
    ParseDigit,
    /// One after it.
    ParseDecimal,
    /// The point.
    ParsePoint,
    /// Ending without an exponent.
    ParseEnd,
    /// Ending at a second point.
    ParseEndAtPoint,
    /// An E and a digit.
    ExponentUnsigned,
    /// An E and a minus.
    ExponentMinus,
    /// The same, tokenised.
    ExponentMinusToken,
    /// An E and a plus.
    ExponentPlus,
    /// The same, tokenised.
    ExponentPlusToken,
    /// An E alone.
    ExponentEmpty,
    /// A digit of the exponent.
    ExponentDigit,
    /// One too many.
    ExponentExcessDigit,
    /// Deciding to divide by tens.
    ScaleDown,
    /// Deciding to leave the number as it is.
    ScaleNot,
    /// Deciding to multiply.
    ScaleUp,
    /// Each division, apart from the arithmetic.
    ScaleDownStep,
    /// Each multiplication.
    ScaleUpStep,
    /// A number that begins with `&O`.
    Octal,
    /// One that begins with `&`.
    OctalWithoutLetter,
    /// Each of its digits.
    OctalDigit,
    /// A digit after `&H`.
    HexDigit,
    /// A letter from A to F.
    HexLetter,
    /// A hexadecimal number that ends at a character before A.
    HexEndBelowLetters,
    /// At a letter.
    HexEndAtLetter,
    /// At a character after Z.
    HexEndAboveLetters,

    // Writing a number.
    /// A positive number.
    Format,
    /// A negative one.
    FormatNegative,
    /// Zero.
    FormatZero,
    /// Giving a number from a half to one a head start.
    FormatBelowOne,
    /// The same for a smaller one.
    FormatBelowHalf,
    /// Each division by ten, apart from the arithmetic.
    FormatScaleDown,
    /// Each multiplication.
    FormatScaleUp,
    /// The same, from the very end of the range.
    FormatAtLowerEnd,
    /// Finding that the number is the upper end of the range.
    FormatAtUpperEnd,
    /// Finding that it is within the range, and fetching a half to round it with.
    FormatAddHalf,
    /// Taking away a power of ten.
    DigitSubtraction,
    /// Adding one back.
    DigitAddition,
    /// The form `1E-03`.
    LayoutTiny,
    /// `.01`
    LayoutHundredths,
    /// `.1`
    LayoutTenths,
    /// `1.5`, or a whole number with digits to spare.
    LayoutMixed,
    /// A whole number that takes all the digits.
    LayoutWhole,
    /// `1E+10`
    LayoutHuge,
    /// Dropping a final zero.
    TrimZero,
    /// Dropping the point.
    TrimPoint,
    /// Stopping at a digit.
    KeepPoint,
    /// Counting a ten of the exponent.
    ExponentTen,
}
