//! The bits of what a snapshot shows, as a difference from an earlier one.

use karakale_content::Content;
use karakale_netcode::WorldSnapshot;
use karakale_sim::PlayerId;

use crate::Snapshot;
use crate::wire::{
    Bits, Changed, Declared, Flag, Format, Malformed, Maybe, Reader, Writer, read_table,
    write_table,
};

/// The room and the world's head, then each of the world's tables with the format of its rows.
macro_rules! snapshot {
    ($($table:ident: $format:ty),* $(,)?) => {
        pub(crate) fn write(snapshot: &Snapshot, base: Option<&Snapshot>, seat: Option<PlayerId>, out: &mut Writer) {
            let WorldSnapshot { head, $($table),* } = &snapshot.world;
            Changed::<Declared>::write(&snapshot.room, base.map(|base| &base.room), out);
            let base_head = base.map(|base| base.world.head.for_viewer(seat));
            Declared::write(&head.for_viewer(seat), base_head.as_ref(), out);
            $(write_table::<_, $format>($table, base.map_or(&[], |base| &base.world.$table), out);)*
        }

        pub(crate) fn read(snapshot: &mut Snapshot, base: Option<&Snapshot>, input: &mut Reader) -> Result<(), Malformed> {
            let WorldSnapshot { head, $($table),* } = &mut snapshot.world;
            snapshot.room = Changed::<Declared>::read(base.map(|base| &base.room), input)?;
            *head = Declared::read(base.map(|base| &base.world.head), input)?;
            $(read_table::<_, $format>($table, base.map_or(&[], |base| &base.world.$table), input)?;)*
            Ok(())
        }
    };
}

snapshot! {
    doors: Declared,
    secrets: Bits<6>,
    notes_read: Flag,
    movers: Declared,
    signals: Declared,
    props: Declared,
    enemies: Declared,
    pickups: Maybe,
    flights: Maybe,
}

/// Enough bytes for any snapshot of this content.
pub fn message_room(content: &Content) -> usize {
    const ALL_BUT_TABLES: usize = 8 << 10;
    const WIDEST_ROW: usize = 16;
    let sizes = content.largest_sizes();
    let things = sizes.doors + sizes.secrets + sizes.notes + sizes.enemies + sizes.pickups;
    let things = things + sizes.movers + sizes.signals + sizes.dynamic_props;
    ALL_BUT_TABLES + WIDEST_ROW * (things + karakale_sim::MAX_PROJECTILES)
}
