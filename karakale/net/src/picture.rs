//! The bits of what a snapshot shows, as a difference from an earlier one.

use karakale_content::Content;
use karakale_netcode::Frame;
use karakale_sim::PlayerId;

use crate::Picture;
use crate::wire::{
    Bits, Changed, Declared, Flag, Format, Malformed, Maybe, Reader, Writer, read_table,
    write_table,
};

/// The room and the frame's head, then each of the frame's tables with the format of its rows.
macro_rules! picture {
    ($($table:ident: $format:ty),* $(,)?) => {
        pub(crate) fn write(picture: &Picture, base: Option<&Picture>, seat: Option<PlayerId>, out: &mut Writer) {
            let Frame { head, $($table),* } = &picture.frame;
            Changed::<Declared>::write(&picture.room, base.map(|base| &base.room), out);
            let base_head = base.map(|base| base.frame.head.for_viewer(seat));
            Declared::write(&head.for_viewer(seat), base_head.as_ref(), out);
            $(write_table::<_, $format>($table, base.map_or(&[], |base| &base.frame.$table), out);)*
        }

        pub(crate) fn read(picture: &mut Picture, base: Option<&Picture>, input: &mut Reader) -> Result<(), Malformed> {
            let Frame { head, $($table),* } = &mut picture.frame;
            picture.room = Changed::<Declared>::read(base.map(|base| &base.room), input)?;
            *head = Declared::read(base.map(|base| &base.frame.head), input)?;
            $(read_table::<_, $format>($table, base.map_or(&[], |base| &base.frame.$table), input)?;)*
            Ok(())
        }
    };
}

picture! {
    doors: Declared,
    secrets: Bits<6>,
    notes_read: Flag,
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
    ALL_BUT_TABLES + WIDEST_ROW * (things + karakale_sim::MAX_PROJECTILES)
}
