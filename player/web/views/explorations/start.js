/** The chapters of Start here. player/scenes/start_here.py has their numbers and sentences. */

import { register } from "../explorer.js";
import { LineChapter, LossChapter, ScoreChapter, SlopeChapter } from "../start/by-hand.js";
import { ClassesChapter, RateChapter } from "../start/runs.js";

register("start_line", LineChapter);
register("start_score", ScoreChapter);
register("start_loss", LossChapter);
register("start_slope", SlopeChapter);
register("start_rate", RateChapter);
register("start_classes", ClassesChapter);
