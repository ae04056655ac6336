//! One window and the loop that drives a program in it.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Window, WindowAttributes, WindowId};

/// Of a window that asks for no size.
pub const USUAL_SIZE: [u32; 2] = [1280, 720];
/// The rest is left to title bars and panels.
const MOST_OF_SCREEN: f64 = 0.875;

/// Why a program could not start or go on.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A program that lives in a window.
pub trait App {
    fn window_event(&mut self, event: &WindowEvent);

    /// Raw mouse travel, which goes on at the edge of the screen.
    fn mouse_moved(&mut self, _by: (f64, f64)) {}

    /// The user wants the window closed. A program that says no should show the reason.
    fn may_close(&mut self) -> bool {
        true
    }

    /// Advances by `elapsed`, draws and presents.
    fn frame(&mut self, elapsed: Duration) -> Result<Next, Failure>;
}

/// When the next frame is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    /// At the monitor's rate, for surfaces that have no vertical sync.
    Refresh,
    /// This long after the last one was due. Zero leaves the pacing to the surface.
    After(Duration),
    Quit,
}

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("cannot open a window (is a display available?): {0}")]
    Display(String),
    #[error("{0}")]
    App(Failure),
}

/// winit starts some messages with a place in its own source, which means nothing to a player.
fn no_display(error: impl ToString) -> WindowError {
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    WindowError::Display(cause.map_or(&*message, |(_, cause)| cause).to_owned())
}

/// Opens a window, makes the program with `start`, and runs it until it quits or is closed.
///
/// A window that asks for no size has [`USUAL_SIZE`], or less if the screen is too small for that.
pub fn run<A: App>(
    attributes: WindowAttributes,
    start: impl FnOnce(Arc<Window>) -> Result<A, Failure>,
) -> Result<(), WindowError> {
    let mut driver = Driver { launch: Some((attributes, start)), running: None, outcome: Ok(()) };
    EventLoop::new().and_then(|events| events.run_app(&mut driver)).map_err(no_display)?;
    driver.outcome
}

/// Like [`run`] in a browser, whose loop is its own: this returns at once, and the program must
/// report its own failures.
#[cfg(target_arch = "wasm32")]
pub fn spawn(attributes: WindowAttributes, app: impl App + 'static) -> Result<(), WindowError> {
    use winit::platform::web::EventLoopExtWebSys;
    let launch = Some((attributes, |_: Arc<Window>| Ok(app)));
    let driver = Driver { launch, running: None, outcome: Ok(()) };
    EventLoop::new().map(|events| events.spawn_app(driver)).map_err(no_display)
}

/// Hides the pointer and keeps it in the window, or lets it go. Returns whether it is now held.
pub fn hold_pointer(window: &Window, hold: bool) -> bool {
    // X11 can only confine; browsers and macOS can only lock.
    let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
    let held = hold && modes.into_iter().any(|mode| window.set_cursor_grab(mode).is_ok());
    if !held {
        // Releasing fails only where nothing could have been grabbed.
        let _ = window.set_cursor_grab(CursorGrabMode::None);
    }
    window.set_cursor_visible(!held);
    held
}

/// How many times each move of a held pointer reaches [`App::mouse_moved`]. An X server reports it
/// once for the grab and once for the root window.
pub fn reports_per_held_move(window: &Window) -> u8 {
    match window.window_handle().map(|handle| handle.as_raw()) {
        Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)) => 2,
        _ => 1,
    }
}

struct Driver<A, F> {
    launch: Option<(WindowAttributes, F)>,
    running: Option<Running<A>>,
    outcome: Result<(), WindowError>,
}

struct Running<A> {
    app: A,
    window: Arc<Window>,
    refresh: Duration,
    last_frame: Instant,
    due: Instant,
}

fn refresh_interval(window: &Window) -> Duration {
    // A browser paces its own frames.
    if cfg!(target_arch = "wasm32") {
        return Duration::ZERO;
    }
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000)
}

fn size_that_fits(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    let [width, height] = USUAL_SIZE.map(f64::from);
    // Wayland names no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let room = screen.map(|screen| (screen.width / width).min(screen.height / height));
    let scale =
        room.filter(|room| *room > 0.0).map_or(1.0, |room| (room * MOST_OF_SCREEN).min(1.0));
    LogicalSize::new(width * scale, height * scale)
}

impl<A: App> Running<A> {
    /// Returns whether to go on.
    fn frame(&mut self) -> Result<bool, Failure> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let interval = match self.app.frame(elapsed)? {
            Next::Refresh => self.refresh,
            Next::After(interval) => interval,
            Next::Quit => return Ok(false),
        };
        // Counting from the due time keeps the rate exact. A late frame is not made up for, and
        // one that the system asked for early does not put off the next.
        self.due = (self.due + interval).clamp(now, now + interval);
        Ok(true)
    }
}

impl<A, F> Driver<A, F> {
    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), WindowError>) {
        self.outcome = outcome;
        self.running = None;
        event_loop.exit();
    }
}

impl<A: App, F: FnOnce(Arc<Window>) -> Result<A, Failure>> ApplicationHandler for Driver<A, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((mut attributes, start)) = self.launch.take() else { return };
        // A page lays its canvas out itself.
        if !cfg!(target_arch = "wasm32") {
            attributes.inner_size.get_or_insert_with(|| size_that_fits(event_loop).into());
        }
        let window = match event_loop.create_window(attributes) {
            Ok(window) => Arc::new(window),
            Err(error) => {
                return self.stop(event_loop, Err(no_display(error)));
            }
        };
        match start(window.clone()) {
            Ok(app) => {
                let (now, refresh) = (Instant::now(), refresh_interval(&window));
                self.running = Some(Running { app, window, refresh, last_frame: now, due: now });
            }
            Err(failure) => self.stop(event_loop, Err(WindowError::App(failure))),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = &mut self.running else { return };
        match event {
            WindowEvent::CloseRequested if !running.app.may_close() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, Ok(())),
            WindowEvent::RedrawRequested => match running.frame() {
                Ok(true) => {}
                Ok(false) => self.stop(event_loop, Ok(())),
                Err(failure) => self.stop(event_loop, Err(WindowError::App(failure))),
            },
            event => {
                if matches!(event, WindowEvent::Moved(_) | WindowEvent::Resized(_)) {
                    running.refresh = refresh_interval(&running.window);
                }
                running.app.window_event(&event);
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(running), DeviceEvent::MouseMotion { delta }) = (&mut self.running, event) {
            running.app.mouse_moved(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(running) = &self.running else { return };
        if Instant::now() >= running.due {
            running.window.request_redraw();
            event_loop.set_control_flow(ControlFlow::Wait);
        } else {
            event_loop.set_control_flow(ControlFlow::WaitUntil(running.due));
        }
    }
}
