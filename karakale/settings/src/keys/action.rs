//! What a player can ask for with a key or button.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Backward,
    StepLeft,
    StepRight,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    Jump,
    Run,
    Fire,
    SecondFire,
    Kick,
    Throw,
    Use,
    Reload,
    Weapon(u8),
    NextWeapon,
    PreviousWeapon,
    LastWeapon,
    Map,
    Scores,
    Chat,
    Menu,
    QuickSave,
    QuickLoad,
    Fullscreen,
    NetGraph,
    Profiler,
    DebugView,

    // The rest work the menus and cannot be rebound, so that no binding can shut a player out.
    Escape,
    /// Leaves a menu, but opens none.
    Back,
    Click,
    NextRow,
    /// These five work a menu even while letters are being typed.
    Enter,
    RowUp,
    RowDown,
    ValueLeft,
    ValueRight,
    /// And these only while none are.
    Accept,
    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    PreviousPage,
    NextPage,
    Clear,
    Replay(ReplayButton),
}

/// A button of the replay player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayButton {
    LevelBack,
    StepBack,
    Play,
    Step,
    LevelOn,
    Slower,
    Faster,
    Follow,
    Fly,
    Leave,
}
