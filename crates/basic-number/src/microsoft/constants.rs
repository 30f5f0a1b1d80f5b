//! The constants of the functions, to the bit, since results depend on their errors.

use super::number::Accumulator;

/// The number with this exponent and mantissa. The mantissa's top bit is the sign.
pub(super) const fn constant(exponent: u8, mantissa: u32) -> Accumulator {
    Accumulator::from_signed_mantissa(exponent, mantissa)
}

pub(super) const QUARTER: Accumulator = constant(0x7F, 0);
pub(super) const HALF: Accumulator = constant(0x80, 0);
pub(super) const MINUS_HALF: Accumulator = constant(0x80, 0x8000_0000);
pub(super) const ONE: Accumulator = constant(0x81, 0);
pub(super) const TEN: Accumulator = constant(0x84, 0x2000_0000);

/// The constants that depend on the precision. A series begins with the coefficient of its highest power.
pub(super) struct Constants {
    pub root_half: Accumulator,
    pub log_2: Accumulator,
    pub inverse_log_2: Accumulator,
    pub half_pi: Accumulator,
    /// The value of the pi key, which is not quite twice `half_pi`.
    pub pi: Accumulator,
    /// Odd powers, for the binary logarithm of `(1 + x) / (1 - x)`.
    pub logarithm: &'static [Accumulator],
    /// All powers, for 2 to the `x` with 40 bits and e to the `-x` with 32.
    pub exponential: &'static [Accumulator],
    /// Odd powers, for the sine of `x` turns.
    pub sine: &'static [Accumulator],
    /// Odd powers.
    pub arctangent: &'static [Accumulator],
}

pub(super) const THIRTY_TWO_BITS: Constants = Constants {
    root_half: constant(0x80, 0x3504_F300),
    log_2: constant(0x80, 0x3172_1800),
    inverse_log_2: constant(0x81, 0x38AA_3B00),
    half_pi: constant(0x81, 0x490F_DB00),
    pi: constant(0x82, 0x490F_DB00),
    logarithm: &[
        constant(0x80, 0x1956_AA00), // 0.5989786
        constant(0x80, 0x7622_F100), // 0.9614707
        constant(0x82, 0x38AA_4500), // 2.885392
    ],
    exponential: &[
        constant(0x74, 0x942E_4000), // -0.0001413161
        constant(0x77, 0x2E4F_7000), // 0.001329882
        constant(0x7A, 0x8802_6E00), // -0.008301361
        constant(0x7C, 0x2AA0_E600), // 0.04165735
        constant(0x7E, 0xAAAA_5000), // -0.1666653
        constant(0x7F, 0x7FFF_FF00), // 0.5
        constant(0x81, 0x8000_0000), // -1
        constant(0x81, 0x0000_0000), // 1
    ],
    sine: &[
        constant(0x86, 0x1ED7_BA00), // 39.71067
        constant(0x87, 0x9926_6400), // -76.57498
        constant(0x87, 0x2334_5800), // 81.60223
        constant(0x86, 0xA55D_E000), // -41.34167
        constant(0x83, 0x490F_DA00), // 6.283185
    ],
    arctangent: &[
        constant(0x78, 0x3BD7_4A00), // 0.002866226
        constant(0x7B, 0x846E_0200), // -0.01616574
        constant(0x7C, 0x2FC1_FE00), // 0.04290961
        constant(0x7D, 0x9A31_7400), // -0.07528964
        constant(0x7D, 0x5A3D_8400), // 0.1065626
        constant(0x7E, 0x917F_C800), // -0.142089
        constant(0x7E, 0x4CBB_E400), // 0.1999355
        constant(0x7F, 0xAAAA_6C00), // -0.3333315
        constant(0x81, 0x0000_0000), // 1
    ],
};

pub(super) const FORTY_BITS: Constants = Constants {
    root_half: constant(0x80, 0x3504_F334),
    log_2: constant(0x80, 0x3172_17F8),
    inverse_log_2: constant(0x81, 0x38AA_3B29),
    half_pi: constant(0x81, 0x490F_DAA2),
    pi: constant(0x82, 0x490F_DAA1),
    logarithm: &[
        constant(0x7F, 0x5E56_CB79), // 0.4342559
        constant(0x80, 0x139B_0B64), // 0.5765845
        constant(0x80, 0x7638_9316), // 0.9618008
        constant(0x82, 0x38AA_3B20), // 2.88539
    ],
    exponential: &[
        constant(0x71, 0x3458_3E56), // 2.149876e-05
        constant(0x74, 0x167E_B31B), // 0.0001435231
        constant(0x77, 0x2FEE_E385), // 0.001342263
        constant(0x7A, 0x1D84_1C2A), // 0.009614017
        constant(0x7C, 0x6359_580A), // 0.05550513
        constant(0x7E, 0x75FD_E7C6), // 0.2402264
        constant(0x80, 0x3172_1810), // 0.6931472
        constant(0x81, 0x0000_0000), // 1
    ],
    sine: &[
        constant(0x84, 0xE61A_2D1B), // -14.38139
        constant(0x86, 0x2807_FBF8), // 42.0078
        constant(0x87, 0x9968_8901), // -76.70417
        constant(0x87, 0x2335_DFE1), // 81.60522
        constant(0x86, 0xA55D_E728), // -41.3417
        constant(0x83, 0x490F_DAA2), // 6.283185
    ],
    arctangent: &[
        constant(0x76, 0xB383_BDD3), // -0.0006847939
        constant(0x79, 0x1EF4_A6F5), // 0.004850942
        constant(0x7B, 0x83FC_B010), // -0.0161117
        constant(0x7C, 0x0C1F_67CA), // 0.03420964
        constant(0x7C, 0xDE53_CBC1), // -0.05427913
        constant(0x7D, 0x1464_704C), // 0.0724572
        constant(0x7D, 0xB7EA_517A), // -0.0898024
        constant(0x7D, 0x6330_887E), // 0.1109324
        constant(0x7E, 0x9244_993A), // -0.1428398
        constant(0x7E, 0x4CCC_91C7), // 0.1999991
        constant(0x7F, 0xAAAA_AA13), // -0.3333333
        constant(0x81, 0x0000_0000), // 1
    ],
};
