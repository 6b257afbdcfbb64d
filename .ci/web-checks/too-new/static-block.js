class Late { static {} }
