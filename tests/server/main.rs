//! End-to-end tests of the score server, as a process on the loopback interface.

mod copies;
mod durability;
mod fixture;
mod limits;
mod origins;
mod runs;
mod shutdown;
mod site;
mod stored_v1;
mod submissions;
mod tables;
