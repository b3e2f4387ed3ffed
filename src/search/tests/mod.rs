mod engines;
mod lanes;
mod portfolio;
