//! Makes a result again from its attributes, for `pickle`. `_pickling.py` takes it apart.

use crate::convert::Any;
use crate::proving::{Audit, Verification};
use crate::report::Grade;
use crate::searching::Survey;
use crate::solving::Splits;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An instance of the class named `kind`, with the attributes of `state`.
#[pyfunction]
pub(crate) fn restore<'py>(kind: &str, state: &Any<'py>) -> PyResult<Any<'py>> {
    let py = state.py();
    match kind {
        "Audit" => state.extract::<Audit>()?.into_bound_py_any(py),
        "Grade" => state.extract::<Grade>()?.into_bound_py_any(py),
        "Splits" => state.extract::<Splits>()?.into_bound_py_any(py),
        "Survey" => state.extract::<Survey>()?.into_bound_py_any(py),
        "Verification" => state.extract::<Verification>()?.into_bound_py_any(py),
        _ => Err(PyValueError::new_err(format!("hanoi has no result of the kind {kind:?}"))),
    }
}
