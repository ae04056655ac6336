//! Fixed pools of objects behind generational handles.

use std::fmt;
use std::marker::PhantomData;

/// Names one object in a [`Pool`]. Once the object is removed the handle finds nothing, even
/// when its slot is in use again.
pub struct Handle<T> {
    index: u16,
    generation: u16,
    kind: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    pub fn new(index: usize, generation: u16) -> Self {
        Self { index: index as u16, generation, kind: PhantomData }
    }

    /// The slot, for keeping data beside the pool. It is below the pool's limit.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// How many objects had left its slot before this one came.
    pub fn generation(self) -> u16 {
        self.generation
    }
}

// Deriving these would demand them of `T`.
impl<T> Copy for Handle<T> {}
impl<T> Eq for Handle<T> {}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.generation) == (other.index, other.generation)
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}.{}", self.index, self.generation)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slot<T> {
    pub generation: u16,
    pub value: Option<T>,
}

/// Objects in memory that is reserved once. New objects take the lowest free slot and iteration
/// is in slot order, so both are deterministic.
///
/// `clone_from` into a pool with enough memory allocates nothing.
#[derive(Debug, PartialEq)]
pub struct Pool<T> {
    slots: Vec<Slot<T>>,
    limit: usize,
    /// No slot below this one is free.
    first_free: usize,
}

impl<T> Pool<T> {
    /// The most objects that handles can tell apart.
    pub const MAX_CAPACITY: usize = 1 << 16;

    /// # Panics
    /// If `capacity` is over [`Self::MAX_CAPACITY`].
    pub fn with_capacity(capacity: usize) -> Self {
        let mut pool = Self { slots: Vec::new(), limit: 0, first_free: 0 };
        pool.reset(capacity);
        pool
    }

    /// Its slots, its limit and a slot below which none is free: all that storing it takes.
    pub fn parts(&self) -> (&[Slot<T>], usize, usize) {
        (&self.slots, self.limit, self.first_free)
    }

    /// The reverse of [`Self::parts`]. `None` if the counts do not fit the slots.
    pub fn from_parts(slots: Vec<Slot<T>>, limit: usize, first_free: usize) -> Option<Self> {
        let taken = slots.iter().take_while(|slot| slot.value.is_some()).count();
        let fits = first_free <= taken && slots.len() <= limit && limit <= Self::MAX_CAPACITY;
        fits.then_some(Self { slots, limit, first_free })
    }

    /// Empties the pool, which then holds up to `limit` objects. It allocates only if that is more
    /// than it ever had room for. Handles from before must be dropped.
    ///
    /// # Panics
    /// If `limit` is over [`Self::MAX_CAPACITY`].
    pub fn reset(&mut self, limit: usize) {
        assert!(limit <= Self::MAX_CAPACITY, "a pool of {limit} is too large");
        self.slots.clear();
        self.slots.reserve_exact(limit);
        self.limit = limit;
        self.first_free = 0;
    }

    /// Returns `None`, and drops `value`, when the pool is full.
    pub fn insert(&mut self, value: T) -> Option<Handle<T>> {
        let free = |index: &usize| self.slots.get(*index).is_none_or(|slot| slot.value.is_none());
        let index = (self.first_free..self.limit).find(free)?;
        if index == self.slots.len() {
            self.slots.push(Slot { generation: 0, value: None });
        }
        self.first_free = index + 1;
        let slot = &mut self.slots[index];
        slot.value = Some(value);
        Some(Handle::new(index, slot.generation))
    }

    pub fn remove(&mut self, handle: Handle<T>) -> Option<T> {
        self.get(handle)?;
        self.first_free = self.first_free.min(handle.index());
        let slot = &mut self.slots[handle.index()];
        slot.generation = slot.generation.wrapping_add(1);
        slot.value.take()
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        for index in 0..self.slots() {
            if self.slots[index].value.as_ref().is_some_and(|value| !keep(value)) {
                self.remove(Handle::new(index, self.slots[index].generation));
            }
        }
    }

    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        let slot = self.slots.get(handle.index())?;
        slot.value.as_ref().filter(|_| slot.generation == handle.generation)
    }

    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        let slot = self.slots.get_mut(handle.index())?;
        slot.value.as_mut().filter(|_| slot.generation == handle.generation)
    }

    /// The most objects that it holds.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// How many slots have been used. With [`Self::handle_at`] it walks a pool that changes on
    /// the way.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn handle_at(&self, index: usize) -> Option<Handle<T>> {
        let slot = self.slots.get(index)?;
        slot.value.as_ref().map(|_| Handle::new(index, slot.generation))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| {
            Some((Handle::new(index, slot.generation), slot.value.as_ref()?))
        })
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        self.slots.iter_mut().enumerate().filter_map(|(index, slot)| {
            Some((Handle::new(index, slot.generation), slot.value.as_mut()?))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| slot.value.as_ref())
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.value.as_mut())
    }
}

impl<T: Clone> Clone for Pool<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.slots.capacity().min(Self::MAX_CAPACITY));
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.reset(source.limit);
        self.slots.extend_from_slice(&source.slots);
        self.first_free = source.first_free;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_full_pool_refuses_until_something_leaves() {
        let mut pool = Pool::with_capacity(2);
        let first = pool.insert('a').unwrap();
        pool.insert('b').unwrap();
        assert_eq!(pool.insert('c'), None);
        assert_eq!(pool.remove(first), Some('a'));
        let reused = pool.insert('d').unwrap();
        assert_eq!(reused.index(), first.index());
        assert_eq!((pool.get(first), pool.get(reused)), (None, Some(&'d')));
        assert_eq!(pool.remove(first), None);
    }

    #[test]
    fn a_stored_pool_whose_counts_are_wrong_is_refused() {
        let opens = |limit: usize, first_free: usize| {
            let slots = [Some('a'), None].map(|value| Slot { generation: 0, value });
            Pool::from_parts(slots.into(), limit, first_free).is_some()
        };
        assert!(opens(2, 0) && opens(4, 1));
        assert!(!opens(1, 0) && !opens(1 << 17, 0) && !opens(4, 2) && !opens(4, 3));
    }

    proptest! {
        #[test]
        fn handles_find_their_own_objects_in_every_copy(steps: Vec<Option<u8>>) {
            let mut pool = Pool::with_capacity(8);
            let mut issued: Vec<(Handle<usize>, Option<usize>)> = Vec::new();
            for (value, removal) in steps.into_iter().enumerate() {
                match removal {
                    Some(pick) if !issued.is_empty() => {
                        let pick = usize::from(pick) % issued.len();
                        prop_assert_eq!(pool.remove(issued[pick].0), issued[pick].1.take());
                    }
                    _ => {
                        let full = pool.values().count() == 8;
                        let handle = pool.insert(value);
                        prop_assert_eq!(handle.is_none(), full);
                        issued.extend(handle.map(|handle| (handle, Some(value))));
                    }
                }
            }
            let (slots, limit, first_free) = pool.parts();
            let stored = Pool::from_parts(slots.to_vec(), limit, first_free).unwrap();
            for copy in [pool.clone(), stored, pool] {
                for (handle, value) in &issued {
                    prop_assert_eq!(copy.get(*handle), value.as_ref());
                }
            }
        }
    }
}
