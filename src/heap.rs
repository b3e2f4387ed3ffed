//! The program's allocator: lists of small blocks in front of the system's.
//!
//! Loading a model makes thousands of small, brief allocations, and on an easy puzzle the system's
//! allocator takes a fifth of the whole time. The fast general ones save that, and then lose it to
//! page faults, since they spread a small heap over many pages. Here small blocks are cut side by
//! side from one fixed arena. Once that is used up the system takes over, so no more than the arena
//! can ever be lost to threads that end or to sizes that fall out of use.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::ptr::{self, null_mut};
use std::sync::atomic::{AtomicUsize, Ordering};

/// Sizes are rounded up to a multiple of this, which is also the alignment of every block.
const GRAIN: usize = 16;
const MAX_SMALL: usize = 1024;
/// What a thread takes from the arena at a time.
const STRIP: usize = 1 << 14;
const ARENA_BYTES: usize = 1 << 21;

#[repr(align(16))]
struct Arena(UnsafeCell<[u8; ARENA_BYTES]>);

// SAFETY: `TAKEN` gives each strip to one thread, and a block has one owner at a time.
unsafe impl Sync for Arena {}

static ARENA: Arena = Arena(UnsafeCell::new([0; ARENA_BYTES]));
static TAKEN: AtomicUsize = AtomicUsize::new(0);

/// One thread's blocks. It has no destructor, so it can be used while the thread ends.
struct Stock {
    /// The part of the arena that it has still to cut.
    uncut: Cell<(usize, usize)>,
    /// By size: the first free block, which holds the address of the next.
    free: [Cell<*mut u8>; MAX_SMALL / GRAIN + 1],
}

thread_local! {
    static STOCK: Stock = const {
        Stock { uncut: Cell::new((0, 0)), free: [const { Cell::new(null_mut()) }; _] }
    };
}

impl Stock {
    #[inline]
    fn take(&self, grains: usize) -> Option<*mut u8> {
        let block = self.free[grains].get();
        if block.is_null() {
            return self.cut(grains * GRAIN);
        }
        // SAFETY: `dealloc` left an address at the start of the block, and no one has had it since.
        self.free[grains].set(unsafe { block.cast::<*mut u8>().read() });
        Some(block)
    }

    fn cut(&self, bytes: usize) -> Option<*mut u8> {
        let (mut start, mut end) = self.uncut.get();
        if end - start < bytes {
            let more = |taken| (taken < ARENA_BYTES).then_some(taken + STRIP);
            start = TAKEN.fetch_update(Ordering::Relaxed, Ordering::Relaxed, more).ok()?;
            end = start + STRIP;
        }
        self.uncut.set((start + bytes, end));
        Some(ARENA.0.get().cast::<u8>().wrapping_add(start))
    }
}

fn is_small(layout: Layout) -> bool {
    layout.size() <= MAX_SMALL && layout.align() <= GRAIN
}

fn is_in_arena(block: *mut u8) -> bool {
    block.addr().wrapping_sub(ARENA.0.get().addr()) < ARENA_BYTES
}

pub struct Heap;

// SAFETY: a block of the arena is aligned, is as long as its size rounded up to whole grains, and
// is only ever listed under that size. Every other block is the system's, and goes back to it.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let take = || STOCK.with(|stock| stock.take(layout.size().div_ceil(GRAIN)));
        // SAFETY: the caller's promises are passed on.
        is_small(layout).then(take).flatten().unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if is_in_arena(block) {
            let next = STOCK.with(|stock| stock.free[layout.size().div_ceil(GRAIN)].replace(block));
            // SAFETY: the block is no longer in use, and a grain has room for an address.
            unsafe { block.cast::<*mut u8>().write(next) }
        } else {
            // SAFETY: the caller's promises are passed on.
            unsafe { System.dealloc(block, layout) }
        }
    }

    /// The system can have large blocks zeroed without touching them.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `size` makes a valid layout, and both blocks have room
        // for what is copied.
        unsafe {
            if !is_in_arena(block) {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This program's tests run on it too, so vectors are enough to try it.
    #[test]
    fn blocks_keep_their_contents_across_threads_and_past_the_arena() {
        let fill = |seed: usize| {
            let grown = |at: usize| {
                (0..at % 1500).fold(Vec::new(), |mut bytes, _| {
                    bytes.push((at + seed) as u8);
                    bytes
                })
            };
            (0..4000).map(grown).collect::<Vec<_>>()
        };
        let threads = [0, 1].map(|seed| std::thread::spawn(move || fill(seed)));
        let mut all = threads.map(|thread| thread.join().unwrap());
        assert!(all.iter_mut().flatten().any(|bytes| is_in_arena(bytes.as_mut_ptr())));
        assert_eq!(TAKEN.load(Ordering::Relaxed), ARENA_BYTES);

        all[0] = Vec::new();
        all[0] = fill(0);
        for (seed, vectors) in all.iter().enumerate() {
            for (at, bytes) in vectors.iter().enumerate() {
                assert_eq!(*bytes, vec![(at + seed) as u8; at % 1500]);
            }
        }
    }
}
