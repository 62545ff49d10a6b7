//! Prints the key of each passage of a home that needs a vector, so that the benchmark can put a stand-in there.

use memtend_core::features::search::meaning::live_keys;
use memtend_core::{Home, Session};

fn main() {
    let home = std::env::args().nth(1).expect("give the path of a home");
    for key in live_keys(&Session::open(Home::at(home)).catalog()) {
        println!("{key}");
    }
}
