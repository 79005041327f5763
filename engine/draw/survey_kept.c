/* Marking the cells that are on the target already. */
#include "engine/draw/survey.h"

static SurveyWord *end_of(const Survey *survey)
{
    return survey_row(survey, survey->count.height);
}

void survey_keep_inner_cells(Survey *survey)
{
    const int pitch = survey->pitch;
    for (SurveyWord *word = survey_row(survey, 0), *end = end_of(survey); word != end; word++) {
        const uint32_t near = word[-pitch].sorts[CELLS_SEE_THROUGH] |
                              word->sorts[CELLS_SEE_THROUGH] | word[pitch].sorts[CELLS_SEE_THROUGH];
        word->sorts[CELLS_KEPT] = ~(near << 1 | near | near >> 1);
    }
}

void survey_spoil(Rect area, void *context)
{
    const Survey *survey = context;
    const Point first = survey_cell_at(survey, rect_corner(area));
    const Point last = survey_last_cell(survey, area);
    for (SurveySpan span = survey_span(first.x, last.x); span.cells != 0;
         span = survey_next_span(span, last.x))
        for (int row = first.y; row <= last.y; row++)
            survey_row(survey, row)[span.word].sorts[CELLS_KEPT] &= ~span.cells;
}

void survey_keep_none(Survey *survey)
{
    for (SurveyWord *word = survey_row(survey, 0), *end = end_of(survey); word != end; word++)
        word->sorts[CELLS_KEPT] = 0;
}
