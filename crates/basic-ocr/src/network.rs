//! The line reader: convolutions that give the probability of each character at every fourth column of a strip.
//!
//! `trainer/model.py` has the same layers, and writes `weights.bin`.

use std::sync::LazyLock;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};

use self::Activation::{Linear, Relu, ResidualRelu};
use crate::scale::HEIGHT;
use crate::strip::Strip;

/// Columns of a strip for each frame of the output.
pub const STRIDE: usize = 4;
/// The classes after the blank: the printable ASCII characters, and these.
pub const MORE_CHARACTERS: [char; 3] = ['£', 'π', '▒'];
pub const CLASSES: usize = 1 + 95 + MORE_CHARACTERS.len();

const WIDTH: usize = 160;
/// Three layers see strokes, the fourth a whole character, and the rest its neighbours.
#[rustfmt::skip]
const SHAPES: [Shape; 9] = [
    Shape { outputs: 32,          kernel: [5, 5], stride: [2, 2], padding: [2, 2], dilation: 1, activation: Relu },
    Shape { outputs: 48,          kernel: [3, 3], stride: [1, 2], padding: [1, 1], dilation: 1, activation: Relu },
    Shape { outputs: 80,          kernel: [3, 3], stride: [2, 2], padding: [1, 1], dilation: 1, activation: Relu },
    Shape { outputs: WIDTH,       kernel: [3, 4], stride: [1, 1], padding: [1, 0], dilation: 1, activation: Relu },
    context(1),
    context(2),
    context(3),
    context(1),
    Shape { outputs: CLASSES + 1, kernel: [1, 1], stride: [1, 1], padding: [0, 0], dilation: 1, activation: Linear },
];

const fn context(dilation: usize) -> Shape {
    Shape { outputs: WIDTH, kernel: [3, 1], stride: [1, 1], padding: [dilation, 0], dilation, activation: ResidualRelu }
}

/// A convolution's sizes. Each pair is across and down.
#[derive(Clone, Copy)]
struct Shape {
    outputs: usize,
    kernel: [usize; 2],
    stride: [usize; 2],
    padding: [usize; 2],
    dilation: usize,
    activation: Activation,
}

#[derive(Clone, Copy, PartialEq)]
enum Activation {
    Linear,
    Relu,
    /// ReLU, to which the layer's input is then added.
    ResidualRelu,
}

struct Layer {
    shape: Shape,
    /// A column for each output.
    weights: Array2<f32>,
    biases: Array1<f32>,
}

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let (mut bytes, mut inputs) = (&include_bytes!("../weights.bin")[..], 1);
    let layers = SHAPES.iter().map(|&shape| {
        let length = shape.kernel[0] * shape.kernel[1] * std::mem::replace(&mut inputs, shape.outputs);
        let mut take = |count: usize| bytes.split_off(..count).expect("the weights are those of these layers");
        let floats: Vec<f32> = take(8 * shape.outputs).as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        let ((scales, biases), weights) = (floats.split_at(shape.outputs), take(shape.outputs * length));
        let weight = |(at, output): (usize, usize)| f32::from(weights[output * length + at] as i8) * scales[output];
        Layer { shape, weights: Array2::from_shape_fn((length, shape.outputs), weight), biases: biases.to_vec().into() }
    });
    layers.collect()
});

/// What the network sees at one place in a strip.
pub struct Frame {
    /// The probability of each class.
    pub chances: [f32; CLASSES],
    /// The probability that the type there is proportional.
    pub proportional: f32,
}

/// Runs the network over a strip. The last layer gives a softmax over the classes, and a sigmoid for the type.
pub fn frames(strip: &Strip) -> Vec<Frame> {
    let (mut values, mut height) = (Array1::from(strip.values.clone()).insert_axis(Axis(1)), HEIGHT);
    for layer in LAYERS.iter() {
        (values, height) = layer.apply(values.view(), height);
    }
    let frame = |outputs: ArrayView1<'_, f32>| {
        let most = outputs.iter().take(CLASSES).fold(f32::MIN, |most, &it| most.max(it));
        let odds: [f32; CLASSES] = std::array::from_fn(|class| (outputs[class] - most).exp());
        let total: f32 = odds.iter().sum();
        Frame { chances: odds.map(|it| it / total), proportional: 1.0 / (1.0 + (-outputs[CLASSES]).exp()) }
    };
    values.rows().into_iter().map(frame).collect()
}

impl Layer {
    /// Takes and gives a row of channels for each pixel, column by column, with the height of a column.
    fn apply(&self, given: ArrayView2<'_, f32>, height: usize) -> (Array2<f32>, usize) {
        let Shape { kernel, stride, padding, dilation, activation, .. } = self.shape;
        let (width, channels) = (given.nrows() / height, given.ncols());
        let size = |length: usize, axis: usize| {
            (length + 2 * padding[axis] - dilation * (kernel[axis] - 1) - 1) / stride[axis] + 1
        };
        let (new_width, new_height) = (size(width, 0), size(height, 1));
        let source = given.as_slice().expect("the layers' outputs are in order");

        // With all that each output pixel sees laid out as a row, a convolution is one product of matrices (im2col).
        let mut patches = vec![0.0; new_width * new_height * self.weights.nrows()];
        for (at, patch) in patches.chunks_mut(self.weights.nrows()).enumerate() {
            let (left, top) = (at / new_height * stride[0], at % new_height * stride[1]);
            let rows = top.max(padding[1]) - padding[1]..height.min(top + kernel[1] - padding[1]);
            for (tap, column) in patch.chunks_mut(kernel[1] * channels).enumerate() {
                let Some(x) = (left + tap * dilation).checked_sub(padding[0]).filter(|&x| x < width) else { continue };
                let seen = &source[(x * height + rows.start) * channels..(x * height + rows.end) * channels];
                column[padding[1].saturating_sub(top) * channels..][..seen.len()].copy_from_slice(seen);
            }
        }
        let patches =
            Array2::from_shape_vec((new_width * new_height, self.weights.nrows()), patches).expect("sized so");
        let mut made = patches.dot(&self.weights) + &self.biases;
        if activation != Linear {
            made.mapv_inplace(|value| value.max(0.0));
        }
        if activation == ResidualRelu {
            made += &given;
        }
        (made, new_height)
    }
}
