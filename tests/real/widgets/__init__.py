"""Jobs on pages that are bundled from widget libraries, judged by the state that each library holds."""
