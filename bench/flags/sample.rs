// A little of everything on which an option of rustc can bear.
pub static mut ZERO: u32 = 0;

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

pub unsafe fn choose(x: u32, table: &mut Vec<u32>) -> u32 {
    match x {
        0 => table[3],
        1 => { table.push(x); ZERO }
        2 => core::hint::unreachable_unchecked(),
        _ => table.iter().map(|v| (v & !x).count_ones()).sum(),
    }
}
