//! Finds the listing in one picture.

use image::GrayImage;

use crate::picture::Picture;
use crate::pose::{self, Pose};
use crate::sequence::{self, Run};
use crate::survey::Survey;
use crate::{Cause, column, pool, row};

/// The ways in which a page may lie, the likeliest first: whether its print is light though it seems dark or the
/// reverse, and by how many quarters it is turned.
const ATTEMPTS: [(bool, u8); 5] = [(false, 0), (true, 0), (false, 1), (false, 3), (false, 2)];
/// With so many clear lines in one pose, no other is tried.
const PLAINLY_A_LISTING: f32 = 6.0;
/// With so many letters read beyond doubt, the page is the right way up, whether or not it has a listing.
const PLAINLY_UPRIGHT: usize = 250;
/// The least score of a survey that has found a listing. Below it, the network has read numbers into a texture.
const FAINTEST: f32 = 0.5;
/// The fewest lines in a listing. One numbered row alone is as likely to be prose.
const FEWEST_LINES: usize = 2;

/// The listing on one page.
pub struct Page {
    pub runs: Vec<Run>,
    /// Numbered rows that do not carry the listing on.
    pub others: Vec<Run>,
}

/// Finds and reads the listing in a picture.
pub fn read(picture: &Picture) -> Result<Page, Cause> {
    let survey = best_survey(&picture.0).filter(|survey| survey.score() > FAINTEST).ok_or(Cause::NoListing)?;
    let columns = column::columns(&survey);
    let (mut runs, others) = sequence::longest(columns.iter().map(|column| row::rows(column, &columns)).collect());
    if runs.iter().map(|run| run.numbers.len()).sum::<usize>() < FEWEST_LINES {
        return Err(Cause::NoListing);
    }
    pool::pool(&mut runs.iter_mut().flat_map(|run| &mut run.rows).collect::<Vec<_>>());
    Ok(Page { runs, others })
}

/// The survey of the pose that shows the most line numbers.
fn best_survey(image: &GrayImage) -> Option<Survey> {
    if image.width().min(image.height()) < 8 {
        return None;
    }
    let seems_negative = pose::seems_negative(image);
    let mut best = None::<Survey>;
    for (attempt, (is_inverted, quarters)) in ATTEMPTS.into_iter().enumerate() {
        let mut is_upright = false;
        for pose in Pose::level(image, seems_negative != is_inverted, quarters).sizes(image) {
            let survey = refined(image, Survey::new(image, pose));
            is_upright |= survey.legible >= PLAINLY_UPRIGHT;
            if survey.score() >= PLAINLY_A_LISTING.max(0.45 * survey.marks.len() as f32) {
                return Some(survey);
            } else if survey.score() > best.as_ref().map_or(0.0, Survey::score) {
                best = Some(survey);
            } else if attempt > 0 && !is_upright {
                break;
            }
        }
        if is_upright || best.as_ref().is_some_and(|best| best.score() >= FEWEST_LINES as f32) {
            break;
        }
    }
    best
}

fn refined(image: &GrayImage, survey: Survey) -> Survey {
    let better = survey.better_pose().map(|pose| Survey::new(image, pose));
    better.filter(|better| better.score() >= 0.9 * survey.score()).unwrap_or(survey)
}
