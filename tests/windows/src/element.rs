//! One of AccessKit's providers, behind safe calls.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "each calls a method of a live COM object, with arguments that outlive the call"
)]

use serde_json::{Value, json};
use windows::Win32::System::Variant::{VT_BOOL, VT_BSTR, VT_I4};
use windows::Win32::UI::Accessibility as uia;
use windows::core::{HSTRING, Interface, Result};

#[derive(Clone)]
pub(crate) struct Element(uia::IRawElementProviderSimple);

// SAFETY: AccessKit's providers belong to no apartment, and UI Automation itself calls them from any thread.
unsafe impl Send for Element {}

/// A provider answers "there is none" with success and a null pointer, which the bindings turn into an error.
fn optional<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Ok(found) => Ok(Some(found)),
        Err(error) if error.code().is_ok() => Ok(None),
        Err(error) => Err(error),
    }
}

impl Element {
    pub(crate) fn new(provider: uia::IRawElementProviderSimple) -> Self {
        Self(provider)
    }

    /// What a screen reader would ask. It is an error once the element has left the tree.
    pub(crate) fn properties(&self) -> Result<Value> {
        let bounds = unsafe { self.fragment()?.BoundingRectangle() }?;
        let invoker: Option<uia::IInvokeProvider> = optional(self.pattern(uia::UIA_InvokePatternId))?;
        Ok(json!({
            "name": self.property(uia::UIA_NamePropertyId)?,
            "description": self.property(uia::UIA_FullDescriptionPropertyId)?,
            "control_type": self.property(uia::UIA_ControlTypePropertyId)?,
            "role_description": self.property(uia::UIA_LocalizedControlTypePropertyId)?,
            "culture": self.property(uia::UIA_CulturePropertyId)?,
            "live_setting": self.property(uia::UIA_LiveSettingPropertyId)?,
            "is_dialog": self.property(uia::UIA_IsDialogPropertyId)?,
            "is_focusable": self.property(uia::UIA_IsKeyboardFocusablePropertyId)?,
            "has_focus": self.property(uia::UIA_HasKeyboardFocusPropertyId)?,
            "bounds": [bounds.left, bounds.top, bounds.width, bounds.height],
            "can_invoke": invoker.is_some(),
            "is_on": optional(self.is_on())?,
            "text": optional(self.text())?,
            "range": optional(self.range())?,
        }))
    }

    pub(crate) fn children(&self) -> Result<Vec<Self>> {
        let mut children = Vec::new();
        let mut next = optional(unsafe { self.fragment()?.Navigate(uia::NavigateDirection_FirstChild) })?;
        while let Some(child) = next {
            next = optional(unsafe { child.Navigate(uia::NavigateDirection_NextSibling) })?;
            children.push(Self(child.cast()?));
        }
        Ok(children)
    }

    /// The element below this root that has the keyboard, or else the root.
    pub(crate) fn focus(&self) -> Result<Self> {
        let root: uia::IRawElementProviderFragmentRoot = self.0.cast()?;
        match optional(unsafe { root.GetFocus() })? {
            Some(focus) => Ok(Self(focus.cast()?)),
            None => Ok(self.clone()),
        }
    }

    /// The element below this root at a point of the screen, or else the root.
    pub(crate) fn at_point(&self, x: f64, y: f64) -> Result<Self> {
        let root: uia::IRawElementProviderFragmentRoot = self.0.cast()?;
        match optional(unsafe { root.ElementProviderFromPoint(x, y) })? {
            Some(found) => Ok(Self(found.cast()?)),
            None => Ok(self.clone()),
        }
    }

    pub(crate) fn invoke(&self) -> Result<()> {
        let pattern: uia::IInvokeProvider = self.pattern(uia::UIA_InvokePatternId)?;
        unsafe { pattern.Invoke() }
    }

    pub(crate) fn toggle(&self) -> Result<()> {
        let pattern: uia::IToggleProvider = self.pattern(uia::UIA_TogglePatternId)?;
        unsafe { pattern.Toggle() }
    }

    pub(crate) fn set_focus(&self) -> Result<()> {
        unsafe { self.fragment()?.SetFocus() }
    }

    pub(crate) fn set_text(&self, text: &str) -> Result<()> {
        let pattern: uia::IValueProvider = self.pattern(uia::UIA_ValuePatternId)?;
        unsafe { pattern.SetValue(&HSTRING::from(text)) }
    }

    pub(crate) fn set_number(&self, number: f64) -> Result<()> {
        let pattern: uia::IRangeValueProvider = self.pattern(uia::UIA_RangeValuePatternId)?;
        unsafe { pattern.SetValue(number) }
    }

    fn is_on(&self) -> Result<bool> {
        let pattern: uia::IToggleProvider = self.pattern(uia::UIA_TogglePatternId)?;
        Ok(unsafe { pattern.ToggleState() }? == uia::ToggleState_On)
    }

    fn text(&self) -> Result<String> {
        let pattern: uia::IValueProvider = self.pattern(uia::UIA_ValuePatternId)?;
        Ok(unsafe { pattern.Value() }?.to_string())
    }

    fn range(&self) -> Result<Value> {
        let pattern: uia::IRangeValueProvider = self.pattern(uia::UIA_RangeValuePatternId)?;
        Ok(json!({
            "minimum": unsafe { pattern.Minimum() }?,
            "value": unsafe { pattern.Value() }?,
            "maximum": unsafe { pattern.Maximum() }?,
        }))
    }

    fn fragment(&self) -> Result<uia::IRawElementProviderFragment> {
        self.0.cast()
    }

    fn pattern<T: Interface>(&self, id: uia::UIA_PATTERN_ID) -> Result<T> {
        unsafe { self.0.GetPatternProvider(id) }?.cast()
    }

    fn property(&self, id: uia::UIA_PROPERTY_ID) -> Result<Value> {
        let variant = unsafe { self.0.GetPropertyValue(id) }?;
        // SAFETY: The tag says which field of the union is set.
        unsafe {
            let tagged = &variant.Anonymous.Anonymous;
            Ok(match tagged.vt {
                VT_BOOL => tagged.Anonymous.boolVal.as_bool().into(),
                VT_BSTR => tagged.Anonymous.bstrVal.to_string().into(),
                VT_I4 => tagged.Anonymous.lVal.into(),
                _ => Value::Null,
            })
        }
    }
}
