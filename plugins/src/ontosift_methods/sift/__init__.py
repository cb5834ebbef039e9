from ontosift_methods.sift.scorer import score as score
