<TextureAtlas imagePath="a.png" scale="2">
  <SubTexture name="a0001" x="1" y="2" width="3" height="4" frameX="-1" frameY="-1" frameWidth="6" frameHeight="5" pivotX="2" rotated="true"/>
</TextureAtlas>
