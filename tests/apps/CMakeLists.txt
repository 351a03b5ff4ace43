if(WAVEKERN_APPS)
  wk_subfolders(*)
endif()
