//! A card against its instruction limit, the best published figure and the CPU.

use super::minplus::{assert_samples_agree, unskippable};
use crate::report::{best_of, comparison, figure, rate, seconds, timed};
use hanoi::{Device, Error, Job};
use minplus::{Cost, Gpu, Matrix, Product};

/// CuTropicalGEMM's pairs a second.
const BEST_PUBLISHED: f64 = 6100e9;

struct Sizes {
    product: usize,
    spin_rounds: u16,
    /// The matrices that the CPU computes too. The card then does one level more.
    matrix_discs: usize,
    verify_discs: usize,
}

pub fn run() {
    measure(&Sizes { product: 16384, spin_rounds: 20_000, matrix_discs: 15, verify_discs: 30 });
}

fn measure(sizes: &Sizes) {
    let mut gpu = match Gpu::open() {
        Ok(gpu) => gpu,
        Err(why) => return figure("nothing", &why.to_string()),
    };
    figure("the card", gpu.name());
    let (pairs, time) = best_of(3, || gpu.spin(sizes.spin_rounds).unwrap());
    product::<u8>(&mut gpu, sizes.product, pairs as f64 / time);
    product::<u16>(&mut gpu, sizes.product, pairs as f64 / time);
    drop(gpu);

    let [card, cpu] = [Device::Cuda, Device::Cpu].map(|device| Job::new().with_device(device));
    card.check_device().unwrap();
    let discs = sizes.matrix_discs;
    against_cpu(&format!("the matrices of {discs} discs"), [&card, &cpu], |job| {
        hanoi::matrix::matrices(discs, job).unwrap()
    });
    let work = format!("the matrices of {} discs", discs + 1);
    match timed(|| hanoi::matrix::matrices(discs + 1, &card)) {
        (Err(Error::Limit(why)), _) => figure(&work, &why),
        (level, time) => {
            let tower = hanoi::verify(4, discs + 1, &cpu).unwrap().sizes.pop().unwrap();
            assert_eq!(tower.minimum, hanoi::UBig::from(level.unwrap().skew.row(0)[0]));
            figure(&work, &seconds(time));
        }
    }
    let discs = sizes.verify_discs;
    against_cpu(&format!("`verify --pegs 4 --discs {discs}`"), [&card, &cpu], |job| {
        assert!(hanoi::verify(4, discs, job).unwrap().verified());
    });
}

/// The factors are on the card after the first run. The result's copies and checks are timed.
fn product<T: Cost>(gpu: &mut Gpu, n: usize, limit: f64) {
    let (left, right) = (unskippable::<T>(n, true), unskippable::<T>(n, false));
    let product = Product { left: left.view(), toll: T::default(), right: right.view() };
    let mut blanks = vec![Matrix::infinite(n, n); 3];
    let (out, time) = best_of(blanks.len(), || {
        let mut out = blanks.pop().unwrap();
        gpu.relax(&mut out, &[product], &|_| true).unwrap();
        out
    });
    assert_samples_agree(product, |i, j| out.row(i)[j].into());
    let (work, ours) = (format!("{}, n = {n}", std::any::type_name::<T>()), n.pow(3) as f64 / time);
    for (other, theirs) in [("instruction limit", limit), ("best published", BEST_PUBLISHED)] {
        let against = format!("{other}, {}", rate(theirs, "pairs"));
        comparison(&work, &rate(ours, "pairs"), &against, ours / theirs);
    }
}

fn against_cpu<T: PartialEq>(work: &str, jobs: [&Job; 2], compute: impl Fn(&Job) -> T) {
    let [(found, card), (expected, cpu)] = jobs.map(|job| timed(|| compute(job)));
    assert!(found == expected, "the card and the CPU disagree on {work}");
    comparison(work, &seconds(card), &format!("the CPU, {}", seconds(cpu)), cpu / card);
}

#[test]
#[ignore = "needs a card"]
fn any_card_gets_through_the_suite_at_small_sizes() {
    Gpu::open().unwrap();
    measure(&Sizes { product: 256, spin_rounds: 10, matrix_discs: 6, verify_discs: 9 });
}
