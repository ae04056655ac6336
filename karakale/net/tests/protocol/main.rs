mod fixture;
mod messages;
mod reliable;
mod samples;
mod text;
