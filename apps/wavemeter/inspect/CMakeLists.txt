wk_meter_sources()
