//! The parts of one table, found by name and opened when they are first needed.

use super::atlas::{Atlas, tiling};
use super::cache::Reserved;
use super::held::Held;
use super::resident::Resident;
use super::{Cache, Form, MOST_POSITIONS, Part, PartId, TableId};
use crate::game::Stage;
use crate::storage::{Layered, Storage};
use crate::{Error, Maker, Result};
use arc_swap::ArcSwapOption;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

pub(crate) struct Store {
    pub table: TableId,
    pub stages: Vec<Stage>,
    /// For each stage, whether none of it is at hand. Empty if some of each is.
    pub absent: Vec<bool>,
    /// Every part, the richest form first.
    pub slots: Vec<Slot>,
    /// What advice names.
    pub maker: Maker,
    pub is_built_in: bool,
    /// Whether the game's index is stored beside the parts.
    pub has_index: bool,
    pub(super) storage: Arc<dyn Storage>,
    /// The parts that give values, and those of the `wdl` form, which give outcomes sooner.
    pub(super) richest: Atlas,
    pub(super) quickest: Atlas,
    pub(super) cache: Cache,
    /// It is laid out for the first block that is read.
    pub(super) resident: OnceLock<Resident>,
    /// Set once the table is known to match the game's code: the digests of its parts at that time.
    pub accepted_digests: OnceLock<Vec<u64>>,
    index_room: Option<Reserved>,
    nearby: OnceLock<Option<Box<Store>>>,
}

/// The place of one part.
pub(crate) struct Slot {
    pub id: PartId,
    pub path: PathBuf,
    pub(super) cache_number: u64,
    /// Threads read it without writing to any memory that they share.
    pub(super) part: ArcSwapOption<Part>,
    pub(super) held: OnceLock<Held>,
    /// Counts up until the part is found to be busy.
    pub(super) reads: AtomicU64,
}

impl Store {
    /// Lists a table's parts, and opens none of them.
    pub fn new(
        table: TableId,
        stages: Vec<Stage>,
        storage: Arc<dyn Storage>,
        cache: Cache,
    ) -> Result<Self> {
        // Where the nearer places have every depth, the others are not asked, and may be offline.
        for nearer in (1..storage.places().len()).map(|count| &storage.places()[..count]) {
            let nearer = Layered::new(nearer.into());
            let store = Self::listed(table.clone(), stages.clone(), nearer, cache.clone())?;
            if store.held_in(&(0..table.positions)) == table.positions
                && store.ranges().all(|(_, form)| form.has_depths())
            {
                return Ok(store);
            }
        }
        Self::listed(table, stages, storage, cache)
    }

    fn listed(
        table: TableId,
        stages: Vec<Stage>,
        storage: Arc<dyn Storage>,
        cache: Cache,
    ) -> Result<Self> {
        let names = storage.list(&table.name).map_err(|cause| {
            let folder = storage.path(&table.name);
            match storage.folder().is_some() && folder.is_file() {
                true => Error::damaged(&folder, "it is a file, and a table is a folder"),
                false => Error::io("read", &folder)(cause),
            }
        })?;
        let ids = names.iter().filter_map(|name| PartId::from_file_name(name)).collect();
        Ok(Self::of_parts(ids, table, stages, storage, cache))
    }

    fn of_parts(
        mut ids: Vec<PartId>,
        table: TableId,
        stages: Vec<Stage>,
        storage: Arc<dyn Storage>,
        cache: Cache,
    ) -> Self {
        ids.sort_by_key(|id| (id.form, id.range.start, id.range.end));
        let richest = Atlas::new(ids.iter().enumerate());
        let quickest = Atlas::new(ids.iter().enumerate().filter(|(_, id)| id.form == Form::Wdl));
        let slot = |id| {
            let (path, cache_number) = (storage.path(&table.file(&id)), cache.number_a_part());
            let (part, held, reads) = <_>::default();
            Slot { id, path, cache_number, part, held, reads }
        };
        let slots = ids.into_iter().map(slot).collect();
        let (absent, maker, is_built_in, resident, index_room, nearby) = <_>::default();
        let mut store = Self {
            table,
            stages,
            absent,
            slots,
            maker,
            is_built_in,
            has_index: false,
            storage,
            richest,
            quickest,
            cache,
            resident,
            accepted_digests: OnceLock::new(),
            index_room,
            nearby,
        };
        let is_absent =
            |stage: &Stage| stage.range.end > MOST_POSITIONS || store.held_in(&stage.range) == 0;
        if store.stages.iter().any(is_absent) {
            store.absent = store.stages.iter().map(is_absent).collect();
        }
        store
    }

    /// Charges the cache with what the index takes for the stages up to the last at hand.
    pub fn charge_index(&mut self, bytes: impl Fn(&Stage) -> u64) {
        let last = (0..self.stages.len()).rfind(|&at| self.absent.get(at) != Some(&true));
        self.index_room = last.and_then(|last| self.cache.charge(bytes(&self.stages[last])));
    }

    /// Whole parts, in order, that do not overlap and hold all that such parts can.
    pub fn chosen(&self) -> impl Iterator<Item = &Slot> {
        let parts = Vec::from_iter(self.slots.iter().map(|slot| &slot.id));
        tiling(&parts).into_iter().map(|number| &self.slots[number])
    }

    /// The ranges at hand, in order, each with the richest form that has it.
    pub fn ranges(&self) -> impl Iterator<Item = (Range<u64>, Form)> {
        self.richest.0.iter().map(|(range, number)| (range.clone(), self.slots[*number].id.form))
    }

    /// How many of the indices in `range` are at hand.
    pub fn held_in(&self, range: &Range<u64>) -> u64 {
        self.richest.held_in(range)
    }

    pub fn has_depths(&self) -> bool {
        self.slots.first().is_none_or(|richest| richest.id.form.has_depths())
    }

    /// Whether every part is of the full form.
    pub fn is_all_full(&self) -> bool {
        self.slots.last().is_none_or(|poorest| poorest.id.form == Form::Full)
    }

    /// The part that gives the value at `index`.
    #[inline]
    pub fn slot_of(&self, index: u64) -> Option<&Slot> {
        self.richest.find(index).map(|&(_, number)| &self.slots[number])
    }

    pub fn is_slow(&self) -> bool {
        self.storage.is_slow()
    }

    /// The parts that can be read without a wait: all, or those in the places that are not slow.
    pub fn nearby(&self) -> Option<&Self> {
        if !self.is_slow() {
            return Some(self);
        }
        let list = || {
            let places = Vec::from_iter(self.places().iter().filter(|it| !it.is_slow()).cloned());
            // A stored index may lie far off.
            (!places.is_empty() && !self.has_index).then_some(())?;
            let (table, stages) = (self.table.clone(), self.stages.clone());
            let local =
                Self::listed(table, stages, Layered::new(places), self.cache.clone()).ok()?;
            Some(Box::new(Self { accepted_digests: self.accepted_digests.clone(), ..local }))
        };
        self.nearby.get_or_init(list).as_deref()
    }

    /// Where the parts lie, the nearest place first.
    pub fn places(&self) -> &[Arc<dyn Storage>] {
        match self.storage.places() {
            [] => std::slice::from_ref(&self.storage),
            places => places,
        }
    }
}

/// For copying a table.
#[cfg(feature = "solve")]
impl Store {
    /// The same table, as another place has it.
    pub fn elsewhere(&self, storage: Arc<dyn Storage>) -> Result<Self> {
        let other = Self::new(self.table.clone(), self.stages.clone(), storage, Cache::new(0))?;
        Ok(Self { maker: self.maker.clone(), has_index: self.has_index, ..other })
    }

    /// The parts of its first so many stages, which must be whole.
    pub fn endgames(&self, stages: usize) -> Result<Self> {
        let end = self.stages[stages - 1].range.end;
        let ids = self.slots.iter().map(|slot| slot.id.clone()).filter(|id| id.range.end <= end);
        let (table, storage) = (self.table.clone(), self.storage.clone());
        let first =
            Self::of_parts(ids.collect(), table, self.stages.clone(), storage, Cache::new(0));
        if first.whole_stages().len() < stages {
            return Err(self.missing(stages - 1));
        }
        let accepted_digests = self.accepted_digests.clone();
        Ok(Self { maker: self.maker.clone(), has_index: self.has_index, accepted_digests, ..first })
    }

    /// The names in the table's folder of its parts, and of the index if it needs one.
    pub fn file_names(&self) -> impl Iterator<Item = String> {
        let index = self.has_index.then(|| super::layout::INDEX_FILE.into());
        self.slots.iter().map(|slot| slot.id.file_name()).chain(index)
    }
}
