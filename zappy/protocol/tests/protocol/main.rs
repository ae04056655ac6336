mod drone;
mod lines;
mod recording;
