mod fixture;
mod mail;
mod messages;
mod samples;
mod text;
