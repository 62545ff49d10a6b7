//! The model's layers: a standard BERT encoder, on the kernels of the RTen runtime.
//!
//! All the tokens of a batch are the rows of one matrix, so nothing is padded. Only attention goes text by text.

use std::io;
use std::path::Path;

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use crate::vector::DIMENSIONS as WIDTH;
use crate::weights::Weights;

const LAYERS: usize = 12;
const HEADS: usize = 12;
const HEAD_WIDTH: usize = WIDTH / HEADS;
const EPSILON: f32 = 1e-12;

/// A view of `shape` numbers, whose rows and columns are `strides` apart.
fn matrix(values: &[f32], shape: [usize; 2], strides: [usize; 2]) -> Matrix<'_, f32> {
    Matrix::from_slice_with_strides(shape, values, strides).expect("the model's shapes are fixed")
}

fn multiply(a: Matrix<f32>, b: GemmInputB<f32>, options: GemmOptions<f32, f32, f32>) -> Vec<f32> {
    let a = GemmInputA::Unpacked(a);
    let mut product = vec![0.0; a.rows() * b.cols()];
    GemmExecutor::new().gemm(&mut product, a, b, options).expect("the model's shapes are fixed");
    product
}

fn add(sum: &mut [f32], other: &[f32]) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += other;
    }
}

struct Linear {
    weight: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

impl Linear {
    fn load(weights: &Weights, name: &str) -> io::Result<Self> {
        let weight = weights.tensor(&format!("{name}.weight"))?;
        let bias = weights.tensor(&format!("{name}.bias"))?;
        let inputs = weight.len() / bias.len();
        // The file has a row for each output, and the product needs a column.
        let transposed = matrix(&weight, [inputs, bias.len()], [1, inputs]);
        Ok(Self { weight: GemmExecutor::<f32>::new().prepack_b(transposed), bias })
    }

    fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let weight = GemmInputB::Packed(&self.weight);
        let inputs = weight.rows();
        let options = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() };
        multiply(matrix(rows, [rows.len() / inputs, inputs], [inputs, 1]), weight, options)
    }
}

struct LayerNorm {
    weight: Vec<f32>,
    bias: Vec<f32>,
}

impl LayerNorm {
    fn load(weights: &Weights, name: &str) -> io::Result<Self> {
        Ok(Self {
            weight: weights.tensor(&format!("{name}.LayerNorm.weight"))?,
            bias: weights.tensor(&format!("{name}.LayerNorm.bias"))?,
        })
    }

    fn apply(&self, rows: &mut [f32]) {
        for row in rows.chunks_mut(WIDTH) {
            let mean = Sum::new(row).dispatch() / WIDTH as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / WIDTH as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: 1.0 / (variance + EPSILON).sqrt(),
                element_scale: Some(&self.weight),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(weights: &Weights, number: usize) -> io::Result<Self> {
        let linear = |name: &str| Linear::load(weights, &format!("encoder.layer.{number}.{name}"));
        let norm = |name: &str| LayerNorm::load(weights, &format!("encoder.layer.{number}.{name}"));
        Ok(Self {
            query: linear("attention.self.query")?,
            key: linear("attention.self.key")?,
            value: linear("attention.self.value")?,
            attention_output: linear("attention.output.dense")?,
            attention_norm: norm("attention.output")?,
            intermediate: linear("intermediate.dense")?,
            output: linear("output.dense")?,
            output_norm: norm("output")?,
        })
    }

    fn apply(&self, rows: &mut [f32], lengths: &[usize]) {
        let attended = self.attention_output.apply(&self.attention(rows, lengths));
        add(rows, &attended);
        self.attention_norm.apply(rows);

        let mut wide = self.intermediate.apply(rows);
        Gelu {}.map_mut(&mut wide);
        add(rows, &self.output.apply(&wide));
        self.output_norm.apply(rows);
    }

    fn attention(&self, rows: &[f32], lengths: &[usize]) -> Vec<f32> {
        let queries = self.query.apply(rows);
        let keys = self.key.apply(rows);
        let values = self.value.apply(rows);
        let mut attended = vec![0.0; rows.len()];
        let mut first_row = 0;
        for &length in lengths {
            for head in 0..HEADS {
                let start = first_row * WIDTH + head * HEAD_WIDTH;
                let query = matrix(&queries[start..], [length, HEAD_WIDTH], [WIDTH, 1]);
                let key_transposed = matrix(&keys[start..], [HEAD_WIDTH, length], [1, WIDTH]);
                let value = matrix(&values[start..], [length, HEAD_WIDTH], [WIDTH, 1]);

                let scaled =
                    GemmOptions { alpha: 1.0 / (HEAD_WIDTH as f32).sqrt(), ..GemmOptions::default() };
                let mut shares = multiply(query, GemmInputB::Unpacked(key_transposed), scaled);
                for row in shares.chunks_mut(length) {
                    Softmax::new_mut(row).dispatch();
                }
                let shares = matrix(&shares, [length, length], [length, 1]);
                let mixed = multiply(shares, GemmInputB::Unpacked(value), GemmOptions::default());
                for (token, row) in mixed.chunks(HEAD_WIDTH).enumerate() {
                    attended[start + token * WIDTH..][..HEAD_WIDTH].copy_from_slice(row);
                }
            }
            first_row += length;
        }
        attended
    }
}

pub struct Bert {
    weights: Weights,
    positions: Vec<f32>,
    /// What is added to each token of a first sentence. No text here is a second one.
    first_sentence: Vec<f32>,
    embedding_norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn load(path: &Path) -> io::Result<Self> {
        let weights = Weights::open(path)?;
        Ok(Self {
            positions: weights.tensor("embeddings.position_embeddings.weight")?,
            first_sentence: weights.row("embeddings.token_type_embeddings.weight", 0, WIDTH)?,
            embedding_norm: LayerNorm::load(&weights, "embeddings")?,
            layers: (0..LAYERS).map(|number| Layer::load(&weights, number)).collect::<io::Result<_>>()?,
            weights,
        })
    }

    /// For each text, the sum of what the last layer makes of its tokens. It points the same way as their mean.
    pub fn pooled(&self, texts: &[Vec<u32>]) -> io::Result<Vec<Vec<f32>>> {
        let mut rows = Vec::new();
        for tokens in texts {
            for (&token, position) in tokens.iter().zip(self.positions.chunks(WIDTH)) {
                let mut row = self.weights.row("embeddings.word_embeddings.weight", token as usize, WIDTH)?;
                add(&mut row, &self.first_sentence);
                add(&mut row, position);
                rows.extend(row);
            }
        }
        self.embedding_norm.apply(&mut rows);
        let lengths: Vec<usize> = texts.iter().map(Vec::len).collect();
        for layer in &self.layers {
            layer.apply(&mut rows, &lengths);
        }

        let mut rows = rows.chunks(WIDTH);
        let mut sums = vec![vec![0.0; WIDTH]; texts.len()];
        for (sum, length) in sums.iter_mut().zip(lengths) {
            for row in rows.by_ref().take(length) {
                add(sum, row);
            }
        }
        Ok(sums)
    }
}
