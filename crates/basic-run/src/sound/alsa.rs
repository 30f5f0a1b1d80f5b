//! The sound card through `libasound`, opened at run time so that building needs no headers.
#![expect(unsafe_code, reason = "this is the boundary with a C library")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use libloading::Library;
use rtrb::Producer;

use super::feed::Feed;
use super::{SAMPLE_RATE, to_16_bits};

// From <alsa/pcm.h>.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

/// How far ahead of the loudspeaker the device may buffer.
const LATENCY_MICROSECONDS: c_uint = 40_000;
/// The length of the sound that is written at once.
const BLOCK_TIME: Duration = Duration::from_millis(10);
const BLOCK_SAMPLES: usize = SAMPLE_RATE as usize / 100;

type Handle = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// A sound card that plays until it is dropped.
pub struct Card {
    stop: Arc<AtomicBool>,
    player: Option<JoinHandle<()>>,
}

impl Card {
    /// Starts the default device, and gives the queue that it plays from.
    pub fn open() -> Result<(Producer<f32>, Self), String> {
        let device = Device::open()?;
        let (queue, feed) = Feed::new(SAMPLE_RATE);
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = Arc::clone(&stop);
        let player = thread::Builder::new().spawn(move || play(&device, feed, &stopped));
        Ok((queue, Self { stop, player: Some(player.map_err(|cause| cause.to_string())?) }))
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A device that has hung must not keep us from ending.
        let deadline = Instant::now() + 20 * BLOCK_TIME;
        while self.player.as_ref().is_some_and(|player| !player.is_finished()) && Instant::now() < deadline {
            thread::sleep(BLOCK_TIME / 4);
        }
    }
}

fn play(device: &Device, mut feed: Feed, stop: &AtomicBool) {
    let mut due = Instant::now();
    while !stop.load(Ordering::Relaxed) {
        let block: [i16; BLOCK_SAMPLES] = std::array::from_fn(|_| to_16_bits(feed.sample()));
        if !device.write(&block) {
            return;
        }
        // A card makes us wait when its buffer is full. A file or a null device has no buffer, so we keep its time.
        due = if device.is_buffering() { Instant::now() } else { due + BLOCK_TIME };
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

/// The functions that we use, with the signatures that <alsa/pcm.h> and <alsa/error.h> give them.
struct Functions {
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> *const c_void,
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    delay: unsafe extern "C" fn(Handle, *mut c_long) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
}

impl Functions {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: the library is never unloaded, and each symbol is given the type that its header declares.
        unsafe {
            let library: &Library = Box::leak(Box::new(Library::new("libasound.so.2")?));
            Ok(Self {
                set_error_handler: *library.get(b"snd_lib_error_set_local")?,
                open: *library.get(b"snd_pcm_open")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                write: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                delay: *library.get(b"snd_pcm_delay")?,
                close: *library.get(b"snd_pcm_close")?,
            })
        }
    }
}

/// Stands in for the library's own handler, which prints a screenful when there is no card.
extern "C" fn stay_quiet(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

/// An open device for 16-bit mono.
struct Device {
    call: Functions,
    handle: Handle,
}

// SAFETY: a handle may be used from any thread, and only its owner uses it.
unsafe impl Send for Device {}

impl Device {
    fn open() -> Result<Self, &'static str> {
        let call = Functions::load().map_err(|_| "libasound.so.2 is not installed")?;
        let mut handle = std::ptr::null_mut();
        // SAFETY: the name ends with NUL, and `handle` outlives the call.
        let status = unsafe {
            (call.set_error_handler)(stay_quiet);
            (call.open)(&raw mut handle, c"default".as_ptr(), STREAM_PLAYBACK, 0)
        };
        if status < 0 {
            return Err("there is no sound device");
        }
        let device = Self { call, handle };
        // SAFETY: the handle is open.
        let status = unsafe {
            (device.call.set_params)(handle, FORMAT_S16, ACCESS_RW_INTERLEAVED, 1, SAMPLE_RATE, 1, LATENCY_MICROSECONDS)
        };
        if status < 0 { Err("the sound device does not play 16-bit sound") } else { Ok(device) }
    }

    /// Plays the samples, and says whether the device still works.
    fn write(&self, samples: &[i16]) -> bool {
        // SAFETY: the handle is open, and `samples` holds as many frames as we say.
        unsafe {
            let written = (self.call.write)(self.handle, samples.as_ptr().cast(), samples.len() as c_ulong);
            written >= 0 || (self.call.recover)(self.handle, written as c_int, 1) >= 0
        }
    }

    /// Whether samples are waiting to be played, as they always are on a real card.
    fn is_buffering(&self) -> bool {
        let mut frames = 0;
        // SAFETY: the handle is open, and `frames` outlives the call.
        unsafe { (self.call.delay)(self.handle, &raw mut frames) < 0 || frames > 0 }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.call.close)(self.handle) };
    }
}
