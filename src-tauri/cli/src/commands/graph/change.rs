use memtend_core::features::graph::changes::{Addition, Change, Deletion, GraphAction};
use memtend_core::model::Id;
use memtend_core::text::graph::{Entity, Relation};

use crate::act;
use crate::context::Context;
use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Create an entity
    Create {
        name: String,
        #[arg(value_name = "TYPE")]
        entity_type: String,
        observations: Vec<String>,
    },
    /// Rename an entity; its relations follow
    Rename { name: String, new_name: String },
    /// Give entities another type
    Retype {
        #[arg(required = true)]
        names: Vec<String>,
        #[arg(long, value_name = "TYPE")]
        to: String,
    },
    /// Merge entities into one, which gains their observations and relations
    Merge {
        #[arg(required = true)]
        names: Vec<String>,
        #[arg(long, value_name = "NAME")]
        into: String,
    },
    /// Delete entities with their relations; --dry-run shows which
    Delete {
        #[arg(required = true)]
        names: Vec<String>,
    },
    /// Copy entities to another graph, with the relations whose two ends are then there
    Copy(Transfer),
    /// The same, and delete them here
    Move(Transfer),
    /// Add, edit, move and delete an entity's observations
    #[command(subcommand)]
    Observation(ObservationVerb),
    /// Add, retype, reverse and delete relations
    #[command(subcommand)]
    Relation(RelationVerb),
}

#[derive(clap::Args)]
pub struct Transfer {
    #[arg(required = true)]
    names: Vec<String>,
    /// The other graph's file or id
    #[arg(long, value_name = "GRAPH")]
    to: String,
}

#[derive(clap::Subcommand)]
pub enum ObservationVerb {
    /// Add observations to an entity
    Add(Observations),
    /// Reword an observation where it stands
    Edit { name: String, old: String, new: String },
    /// Move observations to another entity
    Move {
        #[command(flatten)]
        chosen: Observations,
        #[arg(long, value_name = "NAME")]
        to: String,
    },
    /// Delete observations, given by their exact text
    Delete(Observations),
}

#[derive(clap::Args)]
pub struct Observations {
    name: String,
    #[arg(required = true)]
    texts: Vec<String>,
}

#[derive(clap::Subcommand)]
pub enum RelationVerb {
    /// Relate two entities that exist
    Add(Triple),
    /// Give a relation another type
    Retype {
        #[command(flatten)]
        triple: Triple,
        new_type: String,
    },
    /// Turn a relation round
    Reverse(Triple),
    /// Delete a relation
    Delete(Triple),
}

#[derive(clap::Args)]
pub struct Triple {
    from: String,
    #[arg(value_name = "TYPE")]
    relation_type: String,
    to: String,
}

impl From<Triple> for Relation {
    fn from(Triple { from, relation_type, to }: Triple) -> Self {
        Self { from, to, relation_type }
    }
}

impl From<ObservationVerb> for Change {
    fn from(verb: ObservationVerb) -> Self {
        match verb {
            ObservationVerb::Add(Observations { name, texts }) => {
                Self::AddObservations { observations: vec![Addition { entity_name: name, contents: texts }] }
            }
            ObservationVerb::Edit { name, old, new } => Self::EditObservation { name, old, new },
            ObservationVerb::Move { chosen, to } => {
                Self::MoveObservations { from: chosen.name, to, observations: chosen.texts }
            }
            ObservationVerb::Delete(Observations { name, texts }) => Self::DeleteObservations {
                deletions: vec![Deletion { entity_name: name, observations: texts }],
            },
        }
    }
}

impl From<RelationVerb> for Change {
    fn from(verb: RelationVerb) -> Self {
        let edit = |relation: Relation, change: &dyn Fn(Relation) -> Relation| Self::EditRelation {
            to: change(relation.clone()),
            relation,
        };
        match verb {
            RelationVerb::Add(triple) => Self::CreateRelations { relations: vec![triple.into()] },
            RelationVerb::Retype { triple, new_type } => {
                edit(triple.into(), &|old| Relation { relation_type: new_type.clone(), ..old })
            }
            RelationVerb::Reverse(triple) => {
                edit(triple.into(), &|old| Relation { from: old.to, to: old.from, ..old })
            }
            RelationVerb::Delete(triple) => Self::DeleteRelations { relations: vec![triple.into()] },
        }
    }
}

impl Verb {
    pub fn run(self, cx: &Context, store: Id, allow_credential: bool) -> Result {
        let other = |name: &str| super::named(cx, &cx.session().catalog(), name);
        let change = match self {
            Self::Create { name, entity_type, observations } => {
                Change::CreateEntities { entities: vec![Entity { name, entity_type, observations }] }
            }
            Self::Rename { name, new_name } => Change::Rename { name, to: new_name },
            Self::Retype { names, to } => Change::Retype { names, to },
            Self::Merge { names, into } => Change::Merge { names, into },
            Self::Delete { names } => Change::DeleteEntities { entity_names: names },
            Self::Copy(Transfer { names, to }) => Change::Copy { names, to: other(&to)? },
            Self::Move(Transfer { names, to }) => Change::Move { names, to: other(&to)? },
            Self::Observation(verb) => verb.into(),
            Self::Relation(verb) => verb.into(),
        };
        act::one(
            cx,
            &GraphAction { allow_credential: Some(allow_credential), ..GraphAction::new(store, change) },
        )
    }
}
