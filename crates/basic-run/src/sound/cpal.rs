//! The sound card through cpal.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use rtrb::Producer;

use super::feed::Feed;

/// A sound card that plays until it is dropped.
pub struct Card {
    _stream: Stream,
}

impl Card {
    /// Starts the default device, and gives the queue that it plays from.
    pub fn open() -> Result<(Producer<f32>, Self), String> {
        let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
        let preferred = device.default_output_config().map_err(|cause| cause.to_string())?;
        let (queue, feed) = Feed::new(preferred.sample_rate().0);
        let stream = match preferred.sample_format() {
            SampleFormat::I16 => stream::<i16>(&device, &preferred.config(), feed),
            SampleFormat::U16 => stream::<u16>(&device, &preferred.config(), feed),
            SampleFormat::I32 => stream::<i32>(&device, &preferred.config(), feed),
            _ => stream::<f32>(&device, &preferred.config(), feed),
        }?;
        stream.play().map_err(|cause| cause.to_string())?;
        Ok((queue, Self { _stream: stream }))
    }
}

fn stream<T>(device: &Device, config: &StreamConfig, mut feed: Feed) -> Result<Stream, String>
where
    T: SizedSample + FromSample<f32>,
{
    let channels = usize::from(config.channels);
    let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
        buffer.chunks_mut(channels).for_each(|frame| frame.fill(T::from_sample(feed.sample())));
    };
    // A device that is unplugged falls silent, and the run goes on.
    device.build_output_stream(config, fill, |_| {}, None).map_err(|cause| cause.to_string())
}
