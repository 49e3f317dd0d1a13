//! A graph as a file for other programs, streamed.
//!
//! Everything that can refuse an export happens when it is prepared, so a refusal never leaves half
//! a file. Words and stacks hold no character that DOT or XML would need escaped.

use super::{Edge, Graph, ShortestPaths, svg};
use crate::{Error, Job, Position, Result};
use hanoi_search::show_bytes;
use std::io::{self, Write};
use std::str::FromStr;

/// The most edges of a graph that is exported.
const MAX_EXPORTED_EDGES: u64 = 1 << 32;

/// The colour of the shortest paths.
pub(super) const PATH_COLOUR: &str = "#d55e00";

/// A file format for a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One edge a line, as two vertex numbers.
    Edges,
    /// Graphviz's language.
    Dot,
    /// GraphML.
    GraphMl,
    /// A picture.
    Svg,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "edges" => Ok(Self::Edges),
            "dot" => Ok(Self::Dot),
            "graphml" => Ok(Self::GraphMl),
            "svg" => Ok(Self::Svg),
            _ => Err(Error::Input("the formats are edges, dot, graphml and svg".into())),
        }
    }
}

/// An export that is within the limits, and ready to be written.
pub struct Export {
    graph: Graph,
    format: Format,
    paths: Option<ShortestPaths>,
}

impl Graph {
    /// Prepares an export, with the shortest paths between a start and a goal picked out if asked.
    ///
    /// An edge list has no way to mark an edge, so it then holds those edges alone.
    pub fn export(
        &self,
        format: Format,
        ends: Option<(&Position, &Position)>,
        job: &Job,
    ) -> Result<Export> {
        if format == Format::Svg {
            self.check_drawable()?;
        }
        if self.edge_count() > MAX_EXPORTED_EDGES.into() {
            let digits = u128::from(self.vertex_count().ilog10());
            return Err(Error::Limit(format!(
                "the graph of {} has {} edges and would need at least {}; the limit is \
                 {MAX_EXPORTED_EDGES} edges",
                self.describe(),
                self.edge_count(),
                show_bytes(self.edge_count() * 2 * (digits + 1)),
            )));
        }
        let paths = ends.map(|(start, goal)| self.shortest_paths(start, goal, job)).transpose()?;
        Ok(Export { graph: self.clone(), format, paths })
    }
}

impl Export {
    /// Writes the file. `out` needs no buffer of its own.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        match self.format {
            Format::Edges => self.write_edges(&mut out),
            Format::Dot => self.write_dot(&mut out),
            Format::GraphMl => self.write_graphml(&mut out),
            Format::Svg => svg::write(&self.graph, self.paths.as_ref(), &mut out),
        }?;
        out.flush()
    }

    fn write_edges(&self, out: &mut impl Write) -> io::Result<()> {
        let wanted = |edge: &Edge| self.paths.as_ref().is_none_or(|paths| paths.has_edge(edge));
        let mut edges = self.graph.edges().filter(wanted);
        edges.try_for_each(|edge| fill(out, ["", " "], [edge.from, edge.to], "\n"))
    }

    fn write_dot(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "graph hanoi_{}_{} {{", self.graph.pegs(), self.graph.discs())?;
        let marked = format!(", color=\"{PATH_COLOUR}\", penwidth=3];\n");
        let ending = |is_marked| if is_marked { marked.as_str() } else { "];\n" };
        for vertex in 0..self.graph.vertex_count() {
            fill(out, ["  "], [vertex], " [label=\"")?;
            write!(out, "{}\"{}", self.graph.position(vertex), ending(self.marks_vertex(vertex)))?;
        }
        for edge in self.graph.edges() {
            let numbers = [edge.from, edge.to, edge.step.disc.into()];
            fill(out, ["  ", " -- ", " [disc="], numbers, ending(self.marks_edge(&edge)))?;
        }
        writeln!(out, "}}")
    }

    fn write_graphml(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(GRAPHML_HEAD.as_bytes())?;
        if self.paths.is_some() {
            out.write_all(GRAPHML_PATH_KEYS.as_bytes())?;
        }
        let (pegs, discs) = (self.graph.pegs(), self.graph.discs());
        writeln!(out, "  <graph id=\"hanoi_{pegs}_{discs}\" edgedefault=\"undirected\">")?;
        for vertex in 0..self.graph.vertex_count() {
            fill(out, ["    <node id=\""], [vertex], "\"><data key=\"label\">")?;
            let mark =
                if self.marks_vertex(vertex) { "<data key=\"through\">true</data>" } else { "" };
            writeln!(out, "{}</data>{mark}</node>", self.graph.position(vertex))?;
        }
        for edge in self.graph.edges() {
            let before = ["    <edge source=\"", "\" target=\"", "\"><data key=\"disc\">"];
            let ending = match self.marks_edge(&edge) {
                true => "</data><data key=\"along\">true</data></edge>\n",
                false => "</data></edge>\n",
            };
            fill(out, before, [edge.from, edge.to, edge.step.disc.into()], ending)?;
        }
        writeln!(out, "  </graph>\n</graphml>")
    }

    fn marks_vertex(&self, vertex: u64) -> bool {
        self.paths.as_ref().is_some_and(|paths| paths.has_vertex(vertex))
    }

    fn marks_edge(&self, edge: &Edge) -> bool {
        self.paths.as_ref().is_some_and(|paths| paths.has_edge(edge))
    }
}

const GRAPHML_HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="disc" for="edge" attr.name="disc" attr.type="int"/>
"#;

const GRAPHML_PATH_KEYS: &str = r#"  <key id="through" for="node" attr.name="on_path" attr.type="boolean"><default>false</default></key>
  <key id="along" for="edge" attr.name="on_path" attr.type="boolean"><default>false</default></key>
"#;

/// Writes each number after its text, and then an ending: `write!` at a fraction of its cost.
#[inline(always)]
fn fill<const N: usize>(
    out: &mut impl Write,
    before: [&str; N],
    numbers: [u64; N],
    ending: &str,
) -> io::Result<()> {
    for (text, number) in before.into_iter().zip(numbers) {
        out.write_all(text.as_bytes())?;
        out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    }
    out.write_all(ending.as_bytes())
}
