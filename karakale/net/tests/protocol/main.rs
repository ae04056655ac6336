mod fixture;
mod mail;
mod messages;
mod pack;
mod samples;
mod text;
