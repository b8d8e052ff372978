//! An imported board.

use std::path::PathBuf;

use palpable_scene::{Color, Object, Rect, Scene, Size};

use crate::ImportError;

/// A picture whose chosen elements are labelled objects, in CSS pixels at its natural size.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) title: String,
    pub(crate) size: Size,
    pub(crate) background: Color,
    pub(crate) objects: Vec<BoardObject>,
    pub(crate) notes: Vec<String>,
    pub(crate) linked_images: Vec<PathBuf>,
    pub(crate) root: Object<String>,
}

/// One object of a [`Board`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardObject {
    /// The element's id, or `@N` for the Nth element if it has none of its own.
    pub key: String,
    /// What a player hears.
    pub label: String,
    /// Whether the file has no name for it, so that its label only says where it lies.
    pub is_label_made_up: bool,
    /// Its `desc`, or the labels table's description.
    pub description: String,
    /// The keys of its neighbours, from the labels table or from the lines of a diagram.
    pub neighbours: Vec<String>,
}

impl BoardObject {
    pub(crate) fn describe(&self, object: Object<String>) -> Object<String> {
        let mut object = object.labelled(self.key.clone(), &self.label);
        if self.is_label_made_up {
            object = object.semantics(|semantics| semantics.made_up_label = self.label.clone());
        }
        if self.description.is_empty() { object } else { object.description(&self.description) }
    }
}

impl Board {
    /// The picture's own name, else its file's, else "Board".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The page, with its top left at the origin.
    pub fn bounds(&self) -> Rect {
        self.size.to_rect()
    }

    /// The root's `background-color`, or white.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Its objects, in document order.
    pub fn objects(&self) -> &[BoardObject] {
        &self.objects
    }

    /// The object with this key.
    pub fn object(&self, key: &str) -> Option<&BoardObject> {
        self.objects.iter().find(|object| object.key == key)
    }

    /// What the user should know about the import, a line each.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Its objects as a labels table, to edit in a spreadsheet and read back with [`Labels`](crate::Labels).
    pub fn to_labels_table(&self) -> String {
        crate::table::write(&self.objects)
    }

    /// The files of the images that it links to, each once, in the order that they were read.
    pub fn linked_images(&self) -> &[PathBuf] {
        &self.linked_images
    }

    /// The whole board as one free zone, under the game's own keys. Add it in a memo, and amend it by key.
    pub fn to_object<K>(&self, mut key: impl FnMut(String) -> K) -> Object<K> {
        self.root.clone().map_keys(&mut key)
    }

    /// The whole board as one free zone, without copying it.
    pub fn into_object(self) -> Object<String> {
        self.root
    }

    /// A scene that holds only the board.
    pub fn into_scene(self) -> Result<Scene<String>, ImportError> {
        let mut scene = Scene::new();
        scene.set_background(self.background);
        scene.add(self.root).map_err(|error| ImportError::Scene(error.to_string()))?;
        Ok(scene)
    }
}
