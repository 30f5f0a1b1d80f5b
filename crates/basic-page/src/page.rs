//! The template, and how a project goes into it.

use crate::error::PageError;
use crate::project::Project;

/// The size of the largest page that is published.
pub const MOST_PAGE_BYTES: usize = 2_000_000;

/// The blank for the reader of pictures.
const READER: &str = "{{reader}}";

/// What a page shows when it is opened.
#[derive(Clone, Copy)]
pub enum View<'a> {
    /// The program, playing.
    Player(&'a Project),
    /// The workbench, at that program or at its first screen.
    Workbench(Option<&'a Project>),
}

/// The built page for a view, with its blanks still to fill. Only the workbench has the reader of pictures.
#[cfg(feature = "built")]
pub fn template(view: View) -> String {
    let text = |deflated: &[u8]| {
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(deflated);
        bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()).expect("the build wrote deflated UTF-8")
    };
    let page = text(include_bytes!("../built/page.html.zlib"));
    match view {
        View::Player(_) => page,
        View::Workbench(_) => page.replacen(READER, &text(include_bytes!("../built/reader.txt.zlib")), 1),
    }
}

/// Fills the template's blanks.
///
/// # Errors
/// If the project is too large.
pub fn page(template: &str, view: View) -> Result<String, PageError> {
    let (name, project, title) = match view {
        View::Player(project) => ("player", Some(project), project.title.as_str()),
        View::Workbench(project) => ("workbench", project, "basic-run workbench"),
    };
    let packed = project.map(Project::pack).transpose()?.unwrap_or_default();
    // The title goes in last, since it could itself look like a blank.
    let html = template.replacen(READER, "", 1).replacen("{{view}}", name, 1).replacen("{{project}}", &packed, 1);
    let html = html.replacen("{{title}}", &title.replace('&', "&amp;").replace('<', "&lt;"), 1);
    match view {
        View::Player(_) if html.len() > MOST_PAGE_BYTES => Err(PageError::TooLarge(html.len(), MOST_PAGE_BYTES)),
        _ => Ok(html),
    }
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model;

    use super::*;
    use crate::packing::OPENING;

    #[test]
    fn a_title_is_only_text_and_the_project_comes_out_whole() {
        let template = format!("{OPENING}<title>{{{{title}}}}</title><body data-project=\"{{{{project}}}}\">");
        let title = "</title><script>&amp; {{project}} data-project=\"x\"";
        let project = Project::new(title, "10 PRINT \"</script><!--\"", Model::Generic);
        let html = page(&template, View::Player(&project)).unwrap();
        assert!(html.contains("<title>&lt;/title>&lt;script>&amp;amp; {{project}}") && !html.contains("</script"));
        assert_eq!(Project::open(html.as_bytes(), &Default::default()), Ok((project, Vec::new())));
    }
}
