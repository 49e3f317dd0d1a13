//! The web page of `hanoi`, and the server behind it.
//!
//! The page is plain files, built into the program. It asks questions that are pure functions
//! from JSON to JSON, and starts and watches proofs, which outlive any one visit. Every request
//! first passes the guard, which decides who may ask and who may start work.

mod files;
mod forecast;
mod guard;
mod proofs;
mod questions;
mod routes;

use guard::Ends;
use hanoi::{Error, Job, Result};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most questions that are worked on at once. The others wait their turn.
const MAX_AT_ONCE: usize = 32;

/// How to serve the page.
#[derive(Clone)]
pub struct Settings {
    /// The address to listen on. Port 0 takes any free one.
    pub address: SocketAddr,
    /// Host names that browsers may use, besides `localhost` and the address itself.
    pub names: Vec<String>,
    /// The folder for proofs, with a folder inside it for each number of pegs. By default it is
    /// in the user's data folder.
    pub dir: Option<PathBuf>,
    /// Makes a new job for each proof, and so sets its threads and memory.
    pub job: Arc<dyn Fn() -> Job + Send + Sync>,
}

impl Default for Settings {
    fn default() -> Self {
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        Self { address, names: Vec::new(), dir: None, job: Arc::new(Job::new) }
    }
}

impl Settings {
    /// The folder for proofs.
    pub fn proofs_dir(&self) -> PathBuf {
        let default = || dirs::data_local_dir().unwrap_or_default().join("hanoi").join("proofs");
        self.dir.clone().unwrap_or_else(default)
    }

    fn folder(&self, pegs: usize) -> PathBuf {
        self.proofs_dir().join(format!("{pegs}-pegs"))
    }

    /// A job with threads of its own, so that questions never queue behind a proof.
    fn job(&self, pegs: usize) -> Job {
        let job = (self.job)().with_dir(self.folder(pegs));
        let threads = job.threads();
        job.with_threads(threads)
    }
}

/// A server that has its port.
pub struct Server {
    listener: TcpListener,
    settings: Settings,
}

impl Server {
    /// Takes the port. Browsers can connect from now on, and are answered once the server runs.
    pub fn bind(mut settings: Settings) -> Result<Self> {
        let address = settings.address;
        let refusal = |cause: io::Error| {
            Error::Input(match cause.kind() {
                ErrorKind::AddrInUse => format!(
                    "port {} is in use, perhaps by another `hanoi serve`; stop that program, or \
                     choose another port with --port (0 takes any free one)",
                    address.port()
                ),
                ErrorKind::AddrNotAvailable => {
                    format!("{} is not an address of this machine", address.ip())
                }
                _ => format!("cannot listen on {address}: {cause}"),
            })
        };
        let listener = TcpListener::bind(address).map_err(refusal)?;
        settings.address = listener.local_addr().map_err(refusal)?;
        Ok(Self { listener, settings })
    }

    /// The address at which this machine reaches the server.
    pub fn address(&self) -> SocketAddr {
        let mut address = self.settings.address;
        match address.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(ip) if ip.is_unspecified() => {
                address.set_ip(std::net::Ipv6Addr::LOCALHOST.into());
            }
            _ => {}
        }
        address
    }

    /// The addresses at which other machines may reach the server: none if it is on loopback.
    pub fn network_addresses(&self) -> Vec<SocketAddr> {
        let bound = self.settings.address;
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let is_served = |ip: &IpAddr| {
            *ip == bound.ip() || bound.ip().is_unspecified() && ip.is_ipv4() == bound.is_ipv4()
        };
        let outward = interfaces.iter().filter(|it| !it.is_loopback() && !it.is_link_local());
        outward.map(|it| it.ip()).filter(is_served).map(|ip| (ip, bound.port()).into()).collect()
    }

    /// Answers requests until the program ends. A proof survives that at any moment.
    pub fn run(self) -> Result<()> {
        let serve = || {
            let mut runtime = tokio::runtime::Builder::new_current_thread();
            runtime.enable_all().max_blocking_threads(MAX_AT_ONCE).build()?.block_on(async {
                self.listener.set_nonblocking(true)?;
                let listener = tokio::net::TcpListener::from_std(self.listener)?;
                let routes = routes::router(self.settings);
                axum::serve(listener, routes.into_make_service_with_connect_info::<Ends>()).await
            })
        };
        serve().map_err(|cause: io::Error| Error::Machine(format!("the server failed: {cause}")))
    }
}

/// A question that panics must not stop the next from being answered.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
