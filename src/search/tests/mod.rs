mod engines;
mod lanes;
